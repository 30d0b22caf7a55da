title: Simulated mechanisms of action
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/mechanisms.txt
