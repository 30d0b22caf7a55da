# Unconfirmed: the scale, and the words that name the histology. The paper counts 14 NEPC among 22 arrays; several
# arrays seem to come from each xenograft line.
title: Small-cell and adenocarcinoma prostate xenografts (GSE32967)
source: GEO GSE32967 (PMID 22156612)
licence: GEO terms; cite the submitters
disease: prostate cancer
studies: [prostate]
expression:
  file: {host: geo, path: series/GSE32nnn/GSE32967/matrix/GSE32967_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: series/GSE32nnn/GSE32967/soft/GSE32967_family.soft.gz}
clinical:
  - columns:
      label:
        column: [title, source_name_ch1, characteristics]
        extract: (?i)\b(adeno|(?<!non.)(?:NEPC|SCPC|LCNEC|neuroendocrine|small.cell))
        recode: {adeno: adenocarcinoma}
        otherwise: NEPC
