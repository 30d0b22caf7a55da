title: Oncogenic signalling pathways
source: Sanchez-Vega 2018, as packaged in maftools
licence: The copy is MIT
files:
  file: {host: github, path: PoisonAlien/maftools/c8ff3283f7/inst/extdata/oncogenic_sig_patwhays.tsv, expect: Pathway}
