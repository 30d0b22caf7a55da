# Unconfirmed: all but the accession. The series' own SOFT file supplies its platform, whichever that is.
title: Lung tumours (GSE9074)
source: GEO GSE9074 (Kano et al.)
licence: GEO terms; cite the submitters
disease: lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE9nnn/GSE9074/matrix/GSE9074_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: series/GSE9nnn/GSE9074/soft/GSE9074_family.soft.gz}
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
