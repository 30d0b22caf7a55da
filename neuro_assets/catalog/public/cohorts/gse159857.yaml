# Unconfirmed: that NCBI has generated a TPM table for this series. Its keys are not known, only how their values end.
title: Lung adenocarcinoma and squamous carcinoma with matched normal lung (GSE159857)
source: GEO GSE159857
licence: GEO terms; cite the submitters
disease: non-small cell lung cancer
studies: [lung]
expression:
  file:
    host: geo_query
    path: download/?type=rnaseq_counts&acc=GSE159857&format=file&file=GSE159857_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz
    save_as: GSE159857_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz
    expect: GeneID
  scale: linear
  unit: tpm
clinical:
  - file: {host: geo, path: series/GSE159nnn/GSE159857/matrix/GSE159857_series_matrix.txt.gz}
    format: geo
    columns:
      kind: {column: characteristics, extract: '(Tumor|Normal)(?:;|$)'}
      label: {column: characteristics, extract: Adenoma|Squamus, recode: {Adenoma: LUAD, Squamus: LUSC}}
