# Unconfirmed: all but the accession. The paper counts 1 NEPC among 4 samples, and took the values from a supplement
# whose name is not known.
title: Prostate cancer RNA-seq (GSE149091)
source: GEO GSE149091 (PMID 32531951)
licence: GEO terms; cite the submitters
disease: prostate cancer
studies: [prostate]
expression:
  file:
    host: geo_query
    path: download/?type=rnaseq_counts&acc=GSE149091&format=file&file=GSE149091_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz
    save_as: GSE149091_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz
    expect: GeneID
  scale: linear
  unit: tpm
clinical:
  - file: {host: geo, path: series/GSE149nnn/GSE149091/matrix/GSE149091_series_matrix.txt.gz}
    format: geo
    columns:
      label:
        column: [title, source_name_ch1, characteristics]
        extract: (?i)\b(adeno|(?<!non.)(?:NEPC|SCPC|LCNEC|neuroendocrine|small.cell))
        recode: {adeno: adenocarcinoma}
        otherwise: NEPC
