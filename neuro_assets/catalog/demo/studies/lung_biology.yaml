signatures:
  t_cell_inflamed: [CD8A, CD274, CXCL9, IDO1, LAG3, TIGIT]
immunity:
  submap_reference: sim_immunotherapy
drugs:
  cell_lines: sim_cell_lines
