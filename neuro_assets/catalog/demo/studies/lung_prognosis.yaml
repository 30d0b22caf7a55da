associations:
  top_subtype: S2
other_positives:
  variants:
    lcnec: {cohort: sim_histology, positive: LCNEC, background: [LUAD, LUSC]}
    carcinoid: {cohort: sim_histology, positive: carcinoid, background: [LUAD, LUSC]}
prognosis:
  cohort: sim_luad
  network_genes: 1200
  folds: 5
  repeats: 1
  inner_folds: 5
  random_signatures: 30
