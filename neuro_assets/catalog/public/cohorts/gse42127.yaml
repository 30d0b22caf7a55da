title: Lung adenocarcinoma with and without adjuvant chemotherapy (GSE42127)
source: GEO GSE42127 (Tang 2013)
licence: GEO terms; cite the submitters
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: {host: geo, path: series/GSE42nnn/GSE42127/matrix/GSE42127_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: platforms/GPL6nnn/GPL6884/annot/GPL6884.annot.gz}
clinical:
  - keep: {histology: Adenocarcinoma}
    columns:
      label: {constant: LUAD}
      stage: final.pat.stage
      age: age at surgery
      sex: gender
      treatment: {column: had_adjuvant_chemo, recode: {TRUE: chemotherapy, FALSE: none}}
    outcomes:
      os: {time: overall survival months, unit: months, status: survival status, event: D, censored: A}
