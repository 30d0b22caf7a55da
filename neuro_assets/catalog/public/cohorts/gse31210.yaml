title: Stage I and II lung adenocarcinoma (GSE31210)
source: GEO GSE31210 (Okayama 2012)
licence: GEO terms; cite the submitters
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: {host: geo, path: series/GSE31nnn/GSE31210/matrix/GSE31210_series_matrix.txt.gz}
  format: geo
  scale: linear
  unit: array
  platform:
    file: {host: geo, path: platforms/GPLnnn/GPL570/annot/GPL570.annot.gz}
clinical:
  - keep: {tissue: primary lung tumor}
    columns:
      label: {constant: LUAD}
      stage: pathological stage
      age: age (years)
      sex: gender
    outcomes:
      os:
        time: days before death/censor
        unit: days
        status: death
        event: dead
        censored: alive
        unless: &excluded
          exclude for prognosis analysis due to incomplete resection or adjuvant therapy: exclude
      dfs:
        time: days before relapse/censor
        unit: days
        status: relapse
        event: relapsed
        censored: not relapsed
        unless: *excluded
