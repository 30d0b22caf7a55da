title: Simulated drug screen
source: Simulated
simulated: true
files:
  simulated: raw:simulated/lung_assays/dose_response.csv
