associations:
  paper_cohorts: [tcga_luad, tcga_lusc, gse64322, gse31625]
# The paper does not name these training cohorts. That they hold enough of each label is unconfirmed.
other_positives:
  variants:
    lcnec: {cohort: gse60644, positive: LCNEC, background: [LUAD, LUSC]}
    carcinoid: {cohort: gse9074, positive: carcinoid, background: [LUAD, LUSC]}
survival:
  paper_cohorts: [tcga_luad, gse31210, gse50081, gse72094]
  subgroups:
    chemotherapy: {variable: treatment, values: chemotherapy, paper_cohorts: [gse42127]}
prognosis:
  cohort: tcga_luad
  paper_cohorts: [tcga_luad, gse31210, gse50081, gse72094]
