title: Simulated immune sets
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/immune.gmt
