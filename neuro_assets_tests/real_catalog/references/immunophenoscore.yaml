title: Immunophenoscore genes
source: Charoentong 2017 (icbi-lab/Immunophenogram)
licence: BSD-style
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/immunophenoscore/IPS_genes.txt
