title: KEGG pathways
source: MSigDB 7.0, as packaged in cogena
licence: MSigDB terms
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/msigdb/c2.cp.kegg.v7.01.symbols.gmt
