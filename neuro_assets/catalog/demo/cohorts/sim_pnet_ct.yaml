title: Simulated three-phase CT of pancreatic neuroendocrine tumours
disease: pancreatic neuroendocrine tumour
source: Simulated
simulated: true
modality: images
images: {sheet: "raw:simulated/radiomics/cases.csv"}
clinical:
  - file: raw:simulated/radiomics/clinical.csv
    columns: {label: grade, age: age, sex: sex, t: t_stage, duct_dilatation: duct_dilatation, margin: margin, size: size_mm}
grading: {model: pnet_grade}
