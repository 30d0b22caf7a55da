population:
  paper_cohorts: [tcga_luad, gse13213, gse31210, gse50081, gse72094, gse91061, gse126044, gse135222]
immunity:
  submap_reference: gse91061
drugs:
  cell_lines: ccle
