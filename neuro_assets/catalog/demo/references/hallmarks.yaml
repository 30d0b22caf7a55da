title: Simulated hallmarks
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/hallmarks.gmt
