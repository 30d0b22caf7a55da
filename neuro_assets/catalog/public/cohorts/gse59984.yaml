# Unconfirmed: all but the accession. The paper counts 2 NEPC among 14 samples, and took the values from a supplement
# whose name is not known.
title: Prostate cancer arrays (GSE59984)
source: GEO GSE59984 (PMID 29757368)
licence: GEO terms; cite the submitters
disease: prostate cancer
studies: [prostate]
expression:
  file: {host: geo, path: series/GSE59nnn/GSE59984/matrix/GSE59984_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: series/GSE59nnn/GSE59984/soft/GSE59984_family.soft.gz}
clinical:
  - columns:
      label:
        column: [title, source_name_ch1, characteristics]
        extract: (?i)\b(adeno|(?<!non.)(?:NEPC|SCPC|LCNEC|neuroendocrine|small.cell))
        recode: {adeno: adenocarcinoma}
        otherwise: NEPC
