title: Simulated small RNA sequencing from a second laboratory
simulated: true
disease: neuroendocrine neoplasms
modality: mirna
studies: [mirna]
counts: raw:simulated/mirna/second_counts.tsv
clinical:
  - file: raw:simulated/mirna/second_samples.csv
    columns: {label: diagnosis}
