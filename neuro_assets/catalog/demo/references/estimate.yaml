title: Simulated stromal and immune signatures
source: Simulated
simulated: true
files:
  gene_sets: raw:simulated/lung_references/estimate.gmt
  common_genes: raw:simulated/lung_references/common_genes.txt
