title: TCGA primary prostate adenocarcinoma, 500-gene panel
source: TCGA-PRAD 2015, as held in coreheat; clinical data from cBioPortal
licence: TCGA open access
disease: prostate cancer
studies: [prostate]
expression:
  file: $NEURO_ASSETS_REAL_DATA/prostate/prad_tcga/PrCaTCGASample_500.txt.gz
  scale: log2
  unit: not stated
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/prostate/prad_tcga/cbioportal_prad_tcga_clinical.csv
    id: patientId
    by: patient
    columns:
      gleason: GLEASON_SCORE
      age: AGE
    outcomes:
      os: {time: OS_MONTHS, unit: months, status: OS_STATUS, event: 1, censored: 0}
      dfs: {time: DFS_MONTHS, unit: months, status: DFS_STATUS, event: 1, censored: 0}
  - columns:
      label: {constant: adenocarcinoma}
