title: Neuroendocrine against other castration-resistant prostate cancer (Beltran 2016, Table S7)
source: Beltran 2016
licence: Journal supplement
disease: prostate cancer
studies: [prostate]
modality: summary
n_samples: 49
summary:
  file: $NEURO_ASSETS_REAL_DATA/prostate/nepc_wcm_2016/beltran-2016-table-7.csv.gz
  gene: Hugo_Symbol
  positive_mean: CRPC-NE mean expression
  negative_mean: CRPC-Adeno mean expression
  p_value: P-val expression
  fdr: FDR expression
