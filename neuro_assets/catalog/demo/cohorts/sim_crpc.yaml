title: Simulated metastatic prostate cancers
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
expression: {file: "raw:simulated/prostate/sim_crpc", format: cbioportal, scale: linear, unit: fpkm}
clinical:
  - columns:
      patient: PATIENT_ID
      kind: {constant: metastasis}
      label: LABEL
      site: SITE
      library: LIBRARY
      gleason: GLEASON
    outcomes:
      os: {time: MONTHS, unit: months, status: OS_STATUS, event: 1, censored: 0}
