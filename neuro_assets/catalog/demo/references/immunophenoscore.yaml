title: Simulated immunophenoscore factors
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/IPS_genes.txt
