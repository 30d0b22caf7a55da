title: Lung tumours of mixed histology (GSE29016)
source: GEO GSE29016 (Staaf 2012), 25 of its samples, from the metapredict test data
licence: GEO terms; the copy is GPL-2
disease: lung cancer
studies: [lung]
overlaps: [lung_histology_merged]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/gse29016/GSE29016_series_matrix.txt.gz
  format: geo
  scale: linear
  unit: array
  platform: $NEURO_ASSETS_REAL_DATA/reference/probe_maps/illumina_ht12_probe_symbol.tsv.gz
clinical:
  - columns:
      label: {column: histology, recode: {AC: LUAD, SqCC: LUSC}}
      stage: Stage
      t: tnm
      n: tnm
      m: tnm
      age: age
      sex: Sex
      smoking: smoking
    outcomes:
      os: {time: os, unit: years, status: osbin, event: 1, censored: 0}
