title: Melanoma treated with anti-PD-1 (GSE78220)
source: GEO GSE78220 (Hugo 2016), as processed in PredictioR; log2(TPM + 0.001)
licence: GEO terms; the copy is GPL-3
disease: melanoma
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/gse78220/expression.tsv.gz
  scale: log2
  unit: tpm
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/gse78220/clinical.tsv
    id: sample
    columns:
      label: {constant: melanoma}
      age: age
      sex: sex
      response: response
      treatment: treatmentid
    outcomes:
      os: {time: survival_time_os, unit: months, status: event_occurred_os, event: 1, censored: 0}
