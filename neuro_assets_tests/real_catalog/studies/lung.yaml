training:
  cohort: gdsc_cell_lines
validation:
  paper_cohorts: [tcga_luad, tcga_lusc, gse50081, gse135222, gse91061]
landmarks:
  tissues:
    - {name: normal lung, cohort: tcga_luad, label: normal}
    - {name: adenocarcinoma, cohort: tcga_luad, label: LUAD}
    - {name: small-cell lines, cohort: gdsc_cell_lines, label: SCLC}
