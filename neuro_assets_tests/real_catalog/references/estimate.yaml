title: ESTIMATE's gene sets and common genes
source: Yoshihara 2013, as packaged in tidyestimate
licence: The copy is GPL-2
files:
  gene_sets: $NEURO_ASSETS_REAL_DATA/reference/estimate/SI_geneset.gmt
  common_genes: $NEURO_ASSETS_REAL_DATA/reference/estimate/common_genes.txt.gz
