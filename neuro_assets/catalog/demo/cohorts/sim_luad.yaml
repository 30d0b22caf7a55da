title: Simulated lung adenocarcinomas, with matched normals
disease: lung adenocarcinoma
source: Simulated
simulated: true
studies: [lung]
expression: {file: "raw:simulated/lung/sim_luad", format: cbioportal, scale: linear, unit: tpm}
mutations:
  file: raw:simulated/lung_assays/mutations.maf.gz
  sequenced: raw:simulated/lung_assays/cases_sequenced.txt
  megabases: 10
protein: raw:simulated/lung_assays/rppa.txt
clinical:
  - columns:
      patient: PATIENT_ID
      kind: {column: SAMPLE_TYPE, recode: {Primary: tumour, Solid Tissue Normal: normal}}
      label: {constant: LUAD}
      age: AGE
      sex: SEX
      stage: STAGE
      t: T
      n: N
      m: M
      smoking: SMOKING
      subtype: SUBTYPE
      treatment: TREATMENT
    outcomes:
      os: {time: OS_MONTHS, unit: months, status: OS_STATUS, event: 1, censored: 0}
