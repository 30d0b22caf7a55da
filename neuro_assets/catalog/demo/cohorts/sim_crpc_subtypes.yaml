title: Simulated prostate cancers by AR and NE subtype
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
expression: {file: "raw:simulated/prostate/subtypes_expression.tsv.gz", scale: log2, unit: fpkm}
clinical:
  - file: raw:simulated/prostate/subtypes_clinical.csv
    columns: {kind: {constant: metastasis}, label: label, subtype: subtype}
