title: TCGA lung squamous cell carcinoma
source: TCGA-LUSC from UCSC Xena (GDC STAR values), with survival from Liu 2018
licence: TCGA open access
disease: lung squamous cell carcinoma
studies: [lung]
expression:
  file: {host: xena, path: TCGA-LUSC.star_tpm.tsv.gz, expect: ENSG}
  scale: log2
  unit: tpm
clinical:
  - file: {host: xena_tcga, path: TCGA.LUSC.sampleMap%2FLUSC_clinicalMatrix, expect: sampleID}
    id: sampleID
    columns:
      stage: pathologic_stage
      t: pathologic_T
      n: pathologic_N
      m: pathologic_M
      age: age_at_initial_pathologic_diagnosis
      sex: gender
      smoking:
        column: tobacco_smoking_history
        recode: {1: never, 2: current, 3: former, 4: former, 5: former}
  - file: {host: xena_pancan, path: Survival_SupplementalTable_S1_20171025_xena_sp, expect: OS.time}
    id: sample
    outcomes:
      os: {time: OS.time, unit: days, status: OS, event: 1, censored: 0}
      dss: {time: DSS.time, unit: days, status: DSS, event: 1, censored: 0}
      dfs: {time: DFI.time, unit: days, status: DFI, event: 1, censored: 0}
      pfs: {time: PFI.time, unit: days, status: PFI, event: 1, censored: 0}
  - columns:
      label: {constant: LUSC}
