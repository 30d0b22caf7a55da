title: Simulated motifs
source: Simulated
simulated: true
files:
  file: raw:simulated/prostate/motifs.jaspar
