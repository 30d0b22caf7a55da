title: TCGA lung adenocarcinoma
source: TCGA-LUAD RSEM values (TCGA-Assembler), survival from Liu 2018, UCSC Xena clinical matrix, Firehose mutations
licence: TCGA open access
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/LUAD__geneExp.txt.gz
  scale: linear
  unit: rsem
mutations: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/LUAD_firehose.maf.gz
protein: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/LUAD__protein_RPPA.txt.gz
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/LUAD_clinicalMatrix.gz
    id: sampleID
    columns:
      label: {constant: LUAD}
      stage: pathologic_stage
      t: pathologic_T
      n: pathologic_N
      m: pathologic_M
      age: age_at_initial_pathologic_diagnosis
      sex: gender
      smoking:
        column: tobacco_smoking_history
        recode: {1: never, 2: current, 3: former, 4: former, 5: former}
      subtype: Expression_Subtype
      radiotherapy: {column: radiation_therapy, recode: {YES: yes, NO: no}}
  - file: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/survival_cdr.tsv
    id: sample
    outcomes:
      os: {time: OS.time, unit: days, status: OS, event: 1, censored: 0}
      dss: {time: DSS.time, unit: days, status: DSS, event: 1, censored: 0}
      dfs: {time: DFI.time, unit: days, status: DFI, event: 1, censored: 0}
      pfs: {time: PFI.time, unit: days, status: PFI, event: 1, censored: 0}
  - file: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/subtypes.tsv
    id: sampleID
    columns:
      integrative_subtype: Subtype_Selected
      immune_subtype: Subtype_Immune_Model_Based
  - file: $NEURO_ASSETS_REAL_DATA/lung/tcga_luad/nationwidechildrens.org_clinical_drug_luad.txt.gz
    id: bcr_patient_barcode
    by: patient
    columns:
      treatment:
        column: pharmaceutical_therapy_type
        recode: {Chemotherapy: chemotherapy, Targeted Molecular therapy: targeted, Immunotherapy: immunotherapy}
        otherwise: ""
        combine: true
