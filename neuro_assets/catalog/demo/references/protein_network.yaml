title: A simulated protein network
source: Simulated
simulated: true
files:
  file: raw:simulated/prostate/protein.links.txt.gz
  proteins: raw:simulated/prostate/protein.info.txt.gz
options:
  min_score: 400
