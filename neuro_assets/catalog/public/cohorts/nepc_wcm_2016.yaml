# The FPKM file has negative values, of undocumented cause. They are set to zero.
title: Castration-resistant and neuroendocrine prostate cancer (Weill Cornell)
source: cBioPortal nepc_wcm_2016 (Beltran 2016)
licence: ODbL
disease: prostate cancer
studies: [prostate]
expression:
  file: {host: cbioportal, path: nepc_wcm_2016.tar.gz, member: nepc_wcm_2016}
  format: cbioportal
  scale: linear
  unit: fpkm
clinical:
  - columns:
      patient: PATIENT_ID
      label: {column: DISEASE_CODE, recode: {CRPC-NE: NEPC, CRPC-Adeno: adenocarcinoma}}
      site: TUMOR_TISSUE_SITE
