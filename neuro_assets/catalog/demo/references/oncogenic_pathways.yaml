title: Simulated oncogenic pathways
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/pathways.tsv
