# Unconfirmed: the platform, the scale, and that the samples' descriptions give the histology. The lung paper's Methods
# call this series GSE1307.
title: Neuroendocrine and other lung tumours (GSE1037)
source: GEO GSE1037 (Jones 2004)
licence: GEO terms; cite the submitters
disease: lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE1nnn/GSE1037/matrix/GSE1037_series_matrix.txt.gz}
  format: geo
  scale: ratio
  unit: array
  platform:
    file: {host: geo, path: platforms/GPLnnn/GPL962/annot/GPL962.annot.gz}
clinical:
  - columns:
      label:
        column: [title, source_name_ch1, characteristics]
        extract: (?i)\b(LCNEC|(?<!non.)SCLC|(?<!non.)small.cell|large.cell.neuro|carcinoid|adenoc|squam|normal)
        recode:
          small cell: SCLC
          small-cell: SCLC
          large cell neuro: LCNEC
          large-cell neuro: LCNEC
          adenoc: LUAD
          squam: LUSC
