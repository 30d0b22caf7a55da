# Unconfirmed: the scale and the `histology` key. If the key is absent, GSE94601 has it, under the LU number in the
# titles.
title: Lung tumours of mixed histology (GSE60644)
source: GEO GSE60644
licence: GEO terms; cite the submitters
disease: lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE60nnn/GSE60644/matrix/GSE60644_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: platforms/GPL10nnn/GPL10558/annot/GPL10558.annot.gz}
clinical:
  - columns:
      label:
        column: histology
        recode: {AC: LUAD, Adenocarcinoma: LUAD, SqCC: LUSC, Squamous cell carcinoma: LUSC}
