title: Single cells of human pancreatic islets (GSE84133)
source: Baron 2016, as held in CIDER
licence: GEO terms; cite the submitters
disease: healthy pancreas
studies: [prostate]
modality: single_cell
cells:
  files:
    - file: $NEURO_ASSETS_REAL_DATA/prostate/sc_baron_pancreas
  annotation: $NEURO_ASSETS_REAL_DATA/prostate/sc_baron_pancreas/cells.tsv
  cell_type: cell_type
  positive: [alpha, beta, delta]
