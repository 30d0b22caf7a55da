title: Small-cell and non-small-cell tumours from three studies
source: Bhattacharjee 2001, GSE11969 and GSE29016, scaled and merged in the metapredict test data
licence: GEO terms; the copy is GPL-2
disease: lung cancer
studies: [lung]
overlaps: [bhattacharjee2001, gse29016]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/lung_histology_merged/expression.tsv.gz
  scale: centred
  unit: array
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/lung_histology_merged/samples.tsv
    id: sample
    columns:
      label: {column: class, recode: {AD: LUAD, SQ: LUSC}}
      batch: study
