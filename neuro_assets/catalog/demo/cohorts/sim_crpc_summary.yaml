title: A simulated table of differential expression
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
modality: summary
n_samples: 49
summary:
  file: raw:simulated/prostate/summary.csv
  gene: Gene
  positive_mean: NEPC mean
  negative_mean: Other mean
  p_value: P
  fdr: FDR
