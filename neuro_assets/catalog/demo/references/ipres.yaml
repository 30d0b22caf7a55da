title: Simulated resistance sets
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/ipres.gmt
