title: Simulated lung adenocarcinomas on an array
disease: lung adenocarcinoma
source: Simulated
simulated: true
studies: [lung]
expression:
  file: raw:simulated/lung/sim_luad_array_series_matrix.txt.gz
  format: geo
  platform: raw:simulated/lung/platform.annot.gz
  scale: log2
  unit: array
clinical:
  - columns:
      label: {constant: LUAD}
      age: age
      sex: sex
      stage: stage
      smoking: smoking
      treatment: treatment
      tki: tki
    outcomes:
      os: {time: days, unit: days, status: status, event: dead, censored: alive}
