title: GO biological processes
source: MSigDB 7.0, as packaged in cogena
licence: MSigDB terms
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/msigdb/c5.bp.v7.01.symbols.gmt.gz
