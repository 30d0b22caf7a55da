title: Simulated promoters
source: Simulated
simulated: true
files:
  file: raw:simulated/prostate/promoters.fa.gz
