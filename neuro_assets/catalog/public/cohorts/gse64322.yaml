# Unconfirmed: all but the accession. The series' own SOFT file supplies its platform, whichever that is.
title: NSCLC sensitive or resistant to EGFR inhibitors (GSE64322)
source: GEO GSE64322
licence: GEO terms; cite the submitters
disease: non-small cell lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE64nnn/GSE64322/matrix/GSE64322_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: series/GSE64nnn/GSE64322/soft/GSE64322_family.soft.gz}
clinical:
  - columns:
      label: {constant: NSCLC}
      tki:
        column: [title, source_name_ch1, characteristics]
        extract: (?i)\b(sensitive|resistant)
