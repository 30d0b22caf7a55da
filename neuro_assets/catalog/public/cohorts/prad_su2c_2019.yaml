# The polyA libraries: their 232 labelled samples, 22 of them NEPC, are the paper's.
title: Metastatic castration-resistant prostate cancer (SU2C/PCF)
source: cBioPortal prad_su2c_2019 (Abida 2019)
licence: ODbL
disease: prostate cancer
studies: [prostate]
expression:
  file: {host: cbioportal, path: prad_su2c_2019.tar.gz, member: prad_su2c_2019}
  format: cbioportal
  profile: mrna_seq_fpkm_polya
  scale: linear
  unit: fpkm
clinical:
  - columns:
      patient: PATIENT_ID
      label: {column: NEUROENDOCRINE_FEATURES, recode: {Yes: NEPC, No: adenocarcinoma}}
      kind: {constant: metastasis}
      site: TISSUE_SITE
      gleason: GLEASON_SCORE
      library: {constant: polyA}
    outcomes:
      os: {time: OS_MONTHS, unit: months, status: OS_STATUS, event: 1, censored: 0}
