title: C4KC-KiTS kidney CT features in three phases, already scaled over all patients and probably of the whole kidney
disease: kidney tumours
source: TCIA C4KC-KiTS through radMLBench; clinical records from KiTS19
licence: Not stated for the features; CC BY-NC-SA 4.0 for the clinical records
modality: features
features: {file: $NEURO_ASSETS_REAL_DATA/radiomics/kits_three_phase/C4KC-KiTS.gz}
clinical:
  - columns:
      patient: {column: sample, extract: '\d+'}
      label: {column: Target, recode: {1: clear cell, 0: other}}
  - file: $NEURO_ASSETS_REAL_DATA/radiomics/kits_three_phase/kits.json
    format: json
    id: {column: case_id, extract: '\d+'}
    by: patient
    columns: {t: pathology_t_stage, size: radiographic_size, age: age_at_nephrectomy, sex: gender}
grading:
  model: kidney_clear_cell
  outcome:
    title: Histology
    positive: {name: clear cell}
    negative: {name: other}
  variables:
    t: {title: T stage, positive: {name: T3-T4, values: [T3, T4]}, negative: {name: T0-T2, values: [T0, T1, T2]}}
    sex: {title: Sex, positive: {name: male}, negative: {name: female}}
    size: {title: Size (cm)}
    age: {title: Age}
  nomogram: [t, sex]
