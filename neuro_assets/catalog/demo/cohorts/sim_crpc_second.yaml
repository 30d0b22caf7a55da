title: A second cohort of simulated metastatic prostate cancers
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
expression: {file: "raw:simulated/prostate/biopsies_expression.tsv.gz", scale: log2, unit: fpkm}
clinical:
  - file: raw:simulated/prostate/biopsies_clinical.csv
    columns: {kind: {constant: metastasis}, label: label, site: site, library: library}
