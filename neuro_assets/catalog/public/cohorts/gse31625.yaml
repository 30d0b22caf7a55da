# Unconfirmed: how sensitivity is spelled. The series' own SOFT file supplies its platform. The paper describes these
# cell lines as adenocarcinoma.
title: Cell lines sensitive or resistant to erlotinib (GSE31625)
source: GEO GSE31625 (Balko 2006)
licence: GEO terms; cite the submitters
disease: non-small cell lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE31nnn/GSE31625/matrix/GSE31625_series_matrix.txt.gz}
  format: geo
  scale: linear
  unit: array
  platform:
    file: {host: geo, path: series/GSE31nnn/GSE31625/soft/GSE31625_family.soft.gz}
clinical:
  - columns:
      kind: {constant: cell_line}
      label: {constant: NSCLC}
      tki:
        column: erlotinib sensitivity
        extract: (?i)\b(sensitive|resistant)
