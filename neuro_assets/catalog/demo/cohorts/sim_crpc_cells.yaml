title: Simulated single cells from four prostate cancers
disease: prostate cancer
source: Simulated
simulated: true
studies: [prostate]
modality: single_cell
cells:
  files:
    - file: raw:simulated/prostate/cells
  annotation: raw:simulated/prostate/cells.tsv
  cell_type: type
  positive: neuroendocrine
