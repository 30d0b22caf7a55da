title: Genes with each motif near their promoter
source: MSigDB 7.0
licence: CC BY 4.0
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/tf_targets/c3.tft.v7.0.symbols.gmt.gz
