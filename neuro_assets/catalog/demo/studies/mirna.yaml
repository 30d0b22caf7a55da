training: sim_nen
folds: 5
validation_folds: 5
repeats: 1
random_panels: 20
hierarchy:
  A: {groups: {midgut: [INET, AppNET], non-midgut: [PanNET, RNET]}}
  B: {groups: {ileum: INET, appendix: AppNET}}
  C: {groups: {rectum: RNET, pancreas: PanNET}}
comparisons:
  D: {groups: {pancreas: PanNET, the rest: [INET, AppNET, RNET]}}
  E: {groups: {ileum: INET, the rest: [PanNET, AppNET, RNET]}}
  F: {groups: {appendix: AppNET, the rest: [PanNET, INET, RNET]}}
  G: {groups: {rectum: RNET, the rest: [PanNET, INET, AppNET]}}
  H: {variable: grade, within: PanNET, groups: {grade 2: [G2, "2"], grade 1: [G1, "1"]}}
paper:
  panels:
    A: [miR-615, miR-92b]
    B: [miR-125b, miR-192, miR-149]
    C: [miR-429, miR-487b]
descriptions:
  INET: ileal neuroendocrine tumour
  AppNET: appendiceal neuroendocrine tumour
  PanNET: pancreatic neuroendocrine tumour
  RNET: rectal neuroendocrine tumour
  TC: typical lung carcinoid
  AC: atypical lung carcinoid
  SCLC: small-cell lung carcinoma
  LCNEC: large-cell neuroendocrine carcinoma
  MCC: Merkel cell carcinoma
  MTC: medullary thyroid carcinoma
  NB: neuroblastoma
  PCC: phaeochromocytoma
  PGL: paraganglioma
  PitNET: pituitary neuroendocrine tumour
  PTA: parathyroid adenoma
