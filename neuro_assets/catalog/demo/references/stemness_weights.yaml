title: Simulated stemness weights
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/stemness.tsv
