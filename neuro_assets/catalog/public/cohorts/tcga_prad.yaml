title: TCGA primary prostate adenocarcinoma
source: TCGA-PRAD from UCSC Xena (GDC STAR values), with survival from Liu 2018
licence: TCGA open access
disease: prostate cancer
studies: [prostate]
expression:
  file: {host: xena, path: TCGA-PRAD.star_fpkm.tsv.gz, expect: ENSG}
  scale: log2
  unit: fpkm
clinical:
  - file: {host: xena_tcga, path: TCGA.PRAD.sampleMap%2FPRAD_clinicalMatrix, expect: sampleID}
    id: sampleID
    columns:
      gleason: gleason_score
      age: age_at_initial_pathologic_diagnosis
  - file: {host: xena_pancan, path: Survival_SupplementalTable_S1_20171025_xena_sp, expect: OS.time}
    id: sample
    outcomes:
      os: {time: OS.time, unit: days, status: OS, event: 1, censored: 0}
      dss: {time: DSS.time, unit: days, status: DSS, event: 1, censored: 0}
      dfs: {time: DFI.time, unit: days, status: DFI, event: 1, censored: 0}
      pfs: {time: PFI.time, unit: days, status: PFI, event: 1, censored: 0}
  - columns:
      label: {constant: adenocarcinoma}
