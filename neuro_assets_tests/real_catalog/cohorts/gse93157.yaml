title: Non-squamous NSCLC treated with anti-PD-1 (GSE93157, immune panel)
source: GEO GSE93157 (Prat 2017), from the R package tigeR
licence: GEO terms; the copy is GPL-3
disease: non-small cell lung cancer
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/gse93157/expression.tsv.gz
  scale: log2
  unit: nanostring
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/gse93157/clinical.tsv
    id: sample
    columns:
      patient: patient_name
      label: {constant: NSCLC}
      age: age_start
      sex: Gender
      response: response
      treatment: Therapy
    outcomes:
      # The copy calls this overall survival. It may be progression-free survival.
      os: {time: overall.survival..days., unit: days, status: vital.status, event: Dead, censored: Alive}
