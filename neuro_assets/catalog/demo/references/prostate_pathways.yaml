title: Simulated pathways
source: Simulated
simulated: true
files:
  file: raw:simulated/prostate/pathways.gmt
