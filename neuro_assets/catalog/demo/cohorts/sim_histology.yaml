title: Simulated lung tumours of mixed histology
disease: lung cancer
source: Simulated
simulated: true
studies: [lung]
expression:
  file: raw:simulated/lung/sim_histology_series_matrix.txt.gz
  format: geo
  platform: raw:simulated/lung/platform.annot.gz
  scale: log2
  unit: array
clinical:
  - columns:
      patient: patient
      kind: {column: label, recode: {normal: normal}, otherwise: tumour}
      label: label
