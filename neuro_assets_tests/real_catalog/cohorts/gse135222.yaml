title: NSCLC treated with anti-PD-(L)1 (GSE135222, the 22 men)
source: GEO GSE135222 (Jung 2019), as processed in PredictioR; log2(TPM + 0.001)
licence: GEO terms; the copy is GPL-3
disease: non-small cell lung cancer
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/gse135222/expression_male.tsv.gz
  scale: log2
  unit: tpm
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/gse135222/clinical_male.tsv
    id: sample
    columns:
      label: {constant: NSCLC}
      age: age
      sex: sex
      response: response
      treatment: treatment
    outcomes:
      pfs: {time: survival_time_pfs, unit: months, status: event_occurred_pfs, event: 1, censored: 0}
