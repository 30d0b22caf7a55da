title: Melanoma treated with nivolumab (GSE91061)
source: GEO GSE91061 (Riaz 2017), as processed in PredictioR; log2(TPM + 0.001)
licence: GEO terms; the copy is GPL-3
disease: melanoma
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/gse91061/expression.tsv.gz
  scale: log2
  unit: tpm
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/gse91061/clinical.tsv
    id: sample
    columns:
      label: {constant: melanoma}
      stage: stage
      response: response
      treatment: treatment
    outcomes:
      os: {time: survival_time_os, unit: months, status: event_occurred_os, event: 1, censored: 0}
