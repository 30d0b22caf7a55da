# A subset of genes and samples, rebuilt from a published model's support vectors.
title: Metastatic castration-resistant prostate cancer (SU2C/PCF), 769-gene panel
source: cBioPortal prad_su2c_2019 (Abida 2019), as held in NEPAL
licence: ODbL
disease: prostate cancer
studies: [prostate]
expression:
  file: $NEURO_ASSETS_REAL_DATA/prostate/prad_su2c_2019/expression_log2_769genes.tsv.gz
  scale: log2
  unit: fpkm
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/prostate/prad_su2c_2019/data_clinical_sample.txt
    id: SAMPLE_ID
    columns:
      patient: PATIENT_ID
      label: {column: NEUROENDOCRINE_FEATURES, recode: {Yes: NEPC, No: adenocarcinoma}}
      kind: {constant: metastasis}
      site: TISSUE_SITE
      gleason: GLEASON_SCORE
  - file: $NEURO_ASSETS_REAL_DATA/prostate/prad_su2c_2019/data_clinical_patient.txt
    id: PATIENT_ID
    by: patient
    outcomes:
      os: {time: OS_MONTHS, unit: months, status: OS_STATUS, event: 1, censored: 0}
  - file: $NEURO_ASSETS_REAL_DATA/prostate/prad_su2c_2019/case_lists/cases_fpkm_polya.txt
    format: case_list
    columns:
      library: {constant: polyA}
  - file: $NEURO_ASSETS_REAL_DATA/prostate/prad_su2c_2019/case_lists/cases_fpkm_capture.txt
    format: case_list
    columns:
      library: {constant: capture}
