title: TRAMP mouse prostates (GSE69903)
source: GEO GSE69903, as held in NEPAL
licence: GEO terms; cite the submitters
disease: TRAMP tumours of mice
studies: [prostate]
expression:
  file: $NEURO_ASSETS_REAL_DATA/prostate/gse69903_mouse/expression.tsv.gz
  orthologues:
    file: $NEURO_ASSETS_REAL_DATA/prostate/gse69903_mouse/mouse2human.csv.gz
    id: mouse_symbol
    gene: human_ensembl
  scale: log2
  unit: array
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/prostate/gse69903_mouse/samples.tsv
    id: [geo_accession, title]
    columns:
      label: {column: Group, recode: {Non-NE: adenocarcinoma}}
