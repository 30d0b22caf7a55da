population:
  paper_cohorts: [tcga_luad, gse50081, gse91061, gse135222]
immunity:
  submap_reference: gse91061
drugs:
  cell_lines: gdsc_cell_lines
