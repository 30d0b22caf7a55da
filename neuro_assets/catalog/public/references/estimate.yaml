title: ESTIMATE's gene sets and common genes
source: Yoshihara 2013, as packaged in tidyestimate
licence: The copy is GPL-2 or later
files:
  gene_sets:
    host: github
    path: KaiAragaki/tidyestimate/ab68ceb3a297d32cf9b443dfb9b3f7df4638497e/inst/extdata/SI_geneset.gmt
    expect: StromalSignature
  common_genes:
    host: github
    path: KaiAragaki/tidyestimate/ab68ceb3a297d32cf9b443dfb9b3f7df4638497e/inst/extdata/common_genes.txt
    expect: GeneSymbol
