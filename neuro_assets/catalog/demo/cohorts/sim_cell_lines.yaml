title: Simulated lung cancer cell lines
disease: cancer cell lines
source: Simulated
simulated: true
studies: [lung]
expression: {file: "raw:simulated/lung/cell_lines_expression.csv", scale: log2, unit: tpm}
clinical:
  - file: raw:simulated/lung/cell_lines_models.csv
    columns:
      kind: {constant: cell_line}
      label: OncotreeCode
