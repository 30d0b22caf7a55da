title: Simulated qPCR in three prostate cell lines
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
modality: qpcr
qpcr:
  file: raw:simulated/prostate/qpcr.csv
  reference_genes: GAPDH
  control: adeno_line
  positive: [ne_line_1, ne_line_2]
