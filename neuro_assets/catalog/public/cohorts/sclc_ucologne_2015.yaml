# A gene has a row for each transcript. They are summed.
title: Small cell lung cancer (University of Cologne)
source: cBioPortal sclc_ucologne_2015 (George 2015)
licence: ODbL
disease: small cell lung cancer
studies: [lung]
expression:
  file: {host: cbioportal, path: sclc_ucologne_2015.tar.gz, member: sclc_ucologne_2015}
  format: cbioportal
  scale: linear
  unit: fpkm
clinical:
  - columns:
      patient: PATIENT_ID
      label: {constant: SCLC}
