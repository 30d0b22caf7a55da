title: Simulated small RNA sequencing of 16 neuroendocrine tumour types
simulated: true
disease: neuroendocrine neoplasms
modality: mirna
studies: [mirna]
counts: raw:simulated/mirna/counts.csv
cistrons: raw:simulated/mirna/cistrons.csv
calibrator_fmol: 5
qpcr: raw:simulated/mirna/qpcr.csv
clinical:
  - columns: {label: Pathological_type, lane: Lane_ID}
  - file: raw:simulated/mirna/clinical.csv
    columns: {grade: grade, age: age, sex: sex}
