title: Carcinoids, small-cell tumours and normal lung (Bhattacharjee 2001)
source: Bhattacharjee 2001, the 5,000 most variable probes, from the R package sparseBC
licence: the copy is GPL-2 or later
disease: lung cancer
studies: [lung]
overlaps: [lung_histology_merged]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/bhattacharjee2001/expression_probes.tsv.gz
  scale: centred
  unit: array
  platform: $NEURO_ASSETS_REAL_DATA/reference/probe_maps/Human_AFFY_HG_U95_MSigDB_7_0_final.chip.gz
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/bhattacharjee2001/samples.tsv
    id: sample
    columns:
      label:
        column: histology
        recode: {Carcinoid: carcinoid, SmallCell: SCLC, Normal: normal, Colon: colon metastasis}
      kind: {column: histology, recode: {Normal: normal, Colon: metastasis}, otherwise: tumour}
