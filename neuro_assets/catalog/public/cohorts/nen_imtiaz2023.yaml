title: Small RNA sequencing of 239 neuroendocrine tumours of 16 types
source: Renwick and Tyryshkin laboratory, example data of RNA-ML-Sample-Hierarchical-Classification
licence: none stated; cite the authors and do not redistribute
disease: neuroendocrine neoplasms
modality: mirna
studies: [mirna]
counts:
  file:
    host: github
    path: Renwick-Tyryshkin-Lab/RNA-ML-Sample-Hierarchical-Classification/a13fc5e36be5d429531eebd7f7f0818f1b130ada/Supplementary_Table1.csv
    sha256: e99a1063cce4a023ebd89a8c050a620db7a9831ac5bb18dbfe13a4f9f0f1682f
clinical:
  - columns: {label: Pathological_type, lane: Lane_ID, epithelial: Epithelial_status}
