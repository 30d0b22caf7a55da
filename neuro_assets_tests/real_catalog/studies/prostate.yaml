training: [nepc_wcm_2016, prad_su2c_2019]
paper_cohorts: [nepc_wcm_2016, prad_su2c_2019, prad_tcga]
primary_cohorts: [prad_tcga, dbgap_ar_nepc_panel]
marker_sets: [nepc_marker_sets]
derived_from:
  CDHu40: [nepc_wcm_2016, prad_su2c_2019]
  Beltran2016: [nepc_wcm_2016]
