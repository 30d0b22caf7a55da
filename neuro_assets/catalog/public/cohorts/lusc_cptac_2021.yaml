# Despite the file's name, the values are log2 and centred on each gene's median.
title: CPTAC lung squamous cell carcinoma
source: cBioPortal lusc_cptac_2021 (Satpathy 2021)
licence: None stated for this study; the datahub's default is ODbL
disease: lung squamous cell carcinoma
studies: [lung]
expression:
  file: {host: cbioportal, path: lusc_cptac_2021.tar.gz, member: lusc_cptac_2021}
  format: cbioportal
  profile: data_mrna_seq_fpkm.txt
  scale: centred
  unit: fpkm
clinical:
  - columns:
      patient: PATIENT_ID
      label: {constant: LUSC}
