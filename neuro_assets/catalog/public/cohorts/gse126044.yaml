# The five FFPE samples are all non-responders, so `preservation` confounds `response`.
title: NSCLC treated with anti-PD-1 (GSE126044)
source: GEO GSE126044 (Cho 2020)
licence: GEO terms; cite the submitters
disease: non-small cell lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE126nnn/GSE126044/suppl/GSE126044_counts.txt.gz}
  scale: counts
  unit: cpm
clinical:
  - file: {host: geo, path: series/GSE126nnn/GSE126044/matrix/GSE126044_series_matrix.txt.gz}
    format: geo
    id: {column: title, remove: ^RNA-seq_}
    columns:
      label: {constant: NSCLC}
      treatment: {constant: anti-PD-1}
      response: patient response
      preservation: sample
