title: Simulated coordinates of miRNAs
simulated: true
files:
  file: raw:simulated/mirna/hsa.gff3
