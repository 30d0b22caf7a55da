title: Small RNA sequencing of 239 neuroendocrine tumours of 16 types
source: Renwick and Tyryshkin laboratory, example data of RNA-ML-Sample-Hierarchical-Classification
licence: none stated; cite the authors and do not redistribute
disease: neuroendocrine neoplasms
modality: mirna
studies: [mirna]
counts: $NEURO_ASSETS_REAL_DATA/mirna/nen_imtiaz2023/Supplementary_Table1.csv
clinical:
  - columns: {label: Pathological_type, lane: Lane_ID, epithelial: Epithelial_status}
  - file: $NEURO_ASSETS_REAL_DATA/mirna/nen_imtiaz2023/gep_split.csv
    id: sample
    columns: {published_set: split}
