# Unconfirmed: that NCBI has generated a TPM table for this series.
title: Lung carcinoids (GSE118131)
source: GEO GSE118131 (Laddha 2019)
licence: GEO terms; cite the submitters
disease: lung carcinoid
studies: [lung]
expression:
  file:
    host: geo_query
    path: download/?type=rnaseq_counts&acc=GSE118131&format=file&file=GSE118131_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz
    save_as: GSE118131_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz
    expect: GeneID
  scale: linear
  unit: tpm
clinical:
  - file: {host: geo, path: series/GSE118nnn/GSE118131/matrix/GSE118131_series_matrix.txt.gz}
    format: geo
    columns:
      label: {constant: carcinoid}
      diagnosis: diagnosis
      subtype: lcs subtype
      age: age (years)
      sex: gender
