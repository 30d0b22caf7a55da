training:
  cohort: ccle
  shared_with: [tcga_luad, luad_cptac_2020]
validation:
  paper_cohorts: [
    ccle, tcga_luad, tcga_lusc, luad_cptac_2020, lusc_cptac_2021, sclc_ucologne_2015, gse1037, gse9074, gse13213,
    gse31210, gse31625, gse42127, gse50081, gse60644, gse64322, gse72094, gse91061, gse118131, gse126044, gse135222,
    gse159857,
  ]
landmarks:
  tissues:
    - {name: normal lung, cohort: tcga_luad, label: normal}
    - {name: adenocarcinoma, cohort: tcga_luad, label: LUAD}
    - {name: small-cell cancer, cohort: sclc_ucologne_2015, label: SCLC}
shipped_while_waiting: true
