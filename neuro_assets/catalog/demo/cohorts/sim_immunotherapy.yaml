title: Simulated lung cancers treated with anti-PD-1
disease: non-small cell lung cancer
source: Simulated
simulated: true
studies: [lung]
expression: {file: "raw:simulated/lung/immunotherapy_counts.tsv.gz", scale: counts, unit: counts}
clinical:
  - file: raw:simulated/lung/immunotherapy_clinical.csv
    columns:
      label: {constant: NSCLC}
      treatment: {constant: anti-PD-1}
      response: response
    outcomes:
      pfs: {time: pfs_months, unit: months, status: progressed, event: 1, censored: 0}
