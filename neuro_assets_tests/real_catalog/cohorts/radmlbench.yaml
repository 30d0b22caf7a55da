title: Meningioma MRI features, already scaled over all patients
disease: meningioma
source: TCIA Meningioma-SEG-CLASS through radMLBench
licence: Not stated
modality: features
features: {file: $NEURO_ASSETS_REAL_DATA/radiomics/radmlbench/Meningioma-SEG-CLASS.gz}
clinical:
  - columns:
      label: {column: Target, recode: {1: higher grade, 0: lower grade}}
grading:
  model: meningioma_grade
  phase: t1
  outcome:
    title: Meningioma grade
    positive: {name: higher grade}
    negative: {name: lower grade}
  variables: {}
  nomogram: []
