title: Oncogenic signalling pathways
source: Sanchez-Vega 2018, as packaged in maftools
licence: The copy is MIT
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/oncogenic_pathways/oncogenic_sig_patwhays.tsv
