title: Lung adenocarcinoma on two-colour arrays (GSE13213)
source: GEO GSE13213 (Tomida 2009)
licence: GEO terms; cite the submitters
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: {host: geo, path: series/GSE13nnn/GSE13213/matrix/GSE13213_series_matrix.txt.gz}
  format: geo
  scale: ratio
  unit: array
  platform:
    file: {host: geo, path: platforms/GPL6nnn/GPL6480/annot/GPL6480.annot.gz}
clinical:
  - columns:
      label: {constant: LUAD}
      stage: Stage (Pathological )
      age: Age
      sex: Sex
    outcomes:
      os: {time: Survival (days), unit: days, status: Status, event: Dead, censored: Alive}
