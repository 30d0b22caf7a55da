title: Simulated biological processes
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/go_processes.gmt
