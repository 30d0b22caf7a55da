title: mRNAsi weights
source: Malta 2018, as packaged in TCGAbiolinks
licence: The copy is GPL-3
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/stemness/SC_PCBC_stemSig.tsv.gz
