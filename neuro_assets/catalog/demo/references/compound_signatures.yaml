title: Simulated compound signatures
source: Simulated
simulated: true
files:
  file: raw:simulated/lung_references/compounds.gmt
