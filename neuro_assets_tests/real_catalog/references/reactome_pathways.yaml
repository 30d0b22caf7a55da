title: Reactome pathways
source: MSigDB 7.0
licence: CC BY 4.0
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/pathways/c2.cp.reactome.v7.0.symbols.gmt.gz
