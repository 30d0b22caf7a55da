title: Early-stage lung adenocarcinoma (GSE50081)
source: GEO GSE50081 (Der 2014)
licence: GEO terms; cite the submitters
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: {host: geo, path: series/GSE50nnn/GSE50081/matrix/GSE50081_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file: {host: geo, path: platforms/GPLnnn/GPL570/annot/GPL570.annot.gz}
clinical:
  - keep: {histology: adenocarcinoma}
    columns:
      label: {constant: LUAD}
      stage: Stage
      age: age
      sex: Sex
    outcomes:
      os: {time: survival time, unit: years, status: status, event: dead, censored: alive}
      dfs:
        time: disease-free survival time
        unit: years
        status: recurrence
        event: Y
        censored: N
        unless: {recurrence: U}
