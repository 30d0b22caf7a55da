# Its NEPC cases appear to be those of Table S7, and its other runs may share patients with SU2C.
title: Prostate cancers and benign tissue from dbGaP, 98-gene panel
source: NateDee/AR-NEPC-Signature
licence: None stated
disease: prostate cancer
studies: [prostate]
overlaps: [nepc_wcm_2016, prad_su2c_2019]
expression:
  file: $NEURO_ASSETS_REAL_DATA/prostate/dbgap_ar_nepc_panel/DBGAP_AR_NEPC_Genes_log2fpkm_matrix.txt
  scale: log2
  unit: fpkm
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/prostate/dbgap_ar_nepc_panel/DBGAP_AR_NEPC_Scores_matrix.txt
    transposed: true
    columns:
      label: {column: Group, recode: {CRPC: adenocarcinoma, PCa: adenocarcinoma, Benign: normal}}
      kind: {column: Group, recode: {NEPC: metastasis, CRPC: metastasis, PCa: tumour, Benign: normal}}
