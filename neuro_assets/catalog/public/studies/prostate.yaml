training: [nepc_wcm_2016, prad_su2c_2019]
paper_cohorts: [
  nepc_wcm_2016, prad_su2c_2019, tcga_prad, gse32967, gse59984, gse149091, wcdt_2023, gse137829, gse215943,
]
primary_cohorts: [tcga_prad]
marker_sets: [nepc_marker_sets]
listed_sets:
  # The 18 of the paper's 40 genes that its text names.
  CDHu40_partial: [
    AR, KLK3, FOLH1, CHGA, CHGB, ENO2, SYP, DDC, BEX1, MAST1, CACNA1A, HGFAC, CPNE4, RBP4, ALB, FGB, FGG, TTR,
  ]
derived_from:
  CDHu40: [nepc_wcm_2016, prad_su2c_2019]
  NatMed.2016: [nepc_wcm_2016]
  # NEPAL's own sets. Which cohorts they were chosen on is not confirmed, so neither counts as independent.
  NE_sig: [nepc_wcm_2016, prad_su2c_2019]
