# Despite the file's name, the values are already log2.
title: CPTAC lung adenocarcinoma
source: cBioPortal luad_cptac_2020 (Gillette 2020)
licence: ODbL
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: {host: cbioportal, path: luad_cptac_2020.tar.gz, member: luad_cptac_2020}
  format: cbioportal
  profile: data_mrna_seq_rpkm.txt
  scale: log2
  unit: rpkm
clinical:
  - columns:
      patient: PATIENT_ID
      label: {constant: LUAD}
