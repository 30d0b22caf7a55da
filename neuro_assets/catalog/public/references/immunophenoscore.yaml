title: Immunophenoscore genes
source: Charoentong 2017 (icbi-lab/Immunophenogram)
licence: BSD-style
files:
  file: {host: github, path: icbi-lab/Immunophenogram/ac95e6f573/IPS_genes.txt, expect: WEIGHT}
