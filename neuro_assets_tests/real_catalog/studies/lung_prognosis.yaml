associations:
  paper_cohorts: [tcga_luad, tcga_lusc]
other_positives:
  variants:
    lcnec: {cohort: gse29016, positive: LCNEC, background: [LUAD, LUSC]}
    carcinoid: {cohort: gdsc_cell_lines, positive: carcinoid, background: NSCLC}
survival:
  paper_cohorts: [tcga_luad, gse50081]
prognosis:
  cohort: tcga_luad
  paper_cohorts: [tcga_luad, gse50081]
