title: Resected lung adenocarcinoma (GSE72094)
source: GEO GSE72094 (Schabath 2016)
licence: GEO terms; cite the submitters
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: {host: geo, path: series/GSE72nnn/GSE72094/matrix/GSE72094_series_matrix.txt.gz}
  format: geo
  scale: log2
  unit: array
  platform:
    file:
      host: geo_query
      path: query/acc.cgi?targ=self&acc=GPL15048&form=text&view=data
      save_as: GPL15048.txt
      expect: "!platform_table_begin"
    gene: GeneSymbol
clinical:
  - columns:
      label: {constant: LUAD}
      patient: patient_id
      stage: Stage
      age: age_at_diagnosis
      sex: gender
      smoking: {column: smoking_status, recode: {Ever: ever, Never: never}, otherwise: ""}
    outcomes:
      os: {time: survival_time_in_days, unit: days, status: vital_status, event: Dead, censored: Alive}
