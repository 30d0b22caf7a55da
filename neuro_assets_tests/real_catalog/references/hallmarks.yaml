title: MSigDB hallmarks
source: MSigDB 7.0 (the paper used 6.2)
licence: MSigDB terms
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/msigdb/h.all.v7.0.symbols.gmt
