title: Simulated primary prostate cancers
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
expression: {file: "raw:simulated/prostate/primaries_expression.tsv.gz", scale: log2, unit: fpkm}
clinical:
  - file: raw:simulated/prostate/primaries_clinical.csv
    columns: {label: label, gleason: gleason}
    outcomes:
      dfs: {time: months, unit: months, status: event, event: 1, censored: 0}
