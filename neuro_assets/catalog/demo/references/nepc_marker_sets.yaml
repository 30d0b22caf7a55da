title: Simulated marker sets
source: Simulated
simulated: true
files:
  file: raw:simulated/prostate/marker_sets.gmt
