title: LIDC-IDRI lung nodules, labelled by radiologists' opinion and not by pathology
disease: lung nodules
source: LIDC-IDRI and LUNA16, cropped for a course at the Universitat Autònoma de Barcelona
licence: Not stated for this copy
modality: images
images:
  folders:
    ct:
      images: $NEURO_ASSETS_REAL_DATA/radiomics/lidc_nodules/image
      masks: $NEURO_ASSETS_REAL_DATA/radiomics/lidc_nodules/nodule_mask
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/radiomics/lidc_nodules/MetadatabyNoduleMaxVoting.xlsx
    id: {column: [patient_id, nodule_id], join: _R_}
    columns:
      patient: patient_id
      label: Diagnosis
      size: diameter_mm
      spiculation: Spiculation_value
      lobulation: Lobulation_value
      margin: Margin_value
grading:
  model: nodule_suspicion
  outcome:
    title: Radiologists' opinion
    positive: {name: malignant, values: Malign}
    negative: {name: benign}
  # The same radiologists scored these three descriptors, so they are not independent of the label.
  variables:
    spiculation: {title: Spiculation score}
    lobulation: {title: Lobulation score}
    margin: {title: Margin score}
    size: {title: Diameter (mm)}
  nomogram: [spiculation, lobulation]
