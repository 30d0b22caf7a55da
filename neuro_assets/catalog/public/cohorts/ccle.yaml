# The last release that a program can download. The paper's 50 SCLC and 135 NSCLC lines are from an earlier one. Lines
# of every tissue are kept, because they train the drug models.
title: CCLE cancer cell lines
source: DepMap Public 24Q4 (doi:10.25452/figshare.plus.27993248.v1)
licence: CC BY 4.0
disease: cancer cell lines
studies: [lung]
expression:
  file:
    host: figshare
    path: files/51065489
    save_as: OmicsExpressionProteinCodingGenesTPMLogp1.csv
    sha256: 2a71dc94110efcc0221eae821bb93a9f03b54bea16f005818911a09d33383d56
  scale: log2
  unit: tpm
clinical:
  - file:
      host: figshare
      path: files/51065297
      save_as: Model.csv
      sha256: b7a0c1385e6cef30132b56aff61f1261d11e3f490490b355c430d32ee0dbdcfa
    id: ModelID
    columns:
      kind: {constant: cell_line}
      patient: PatientID
      tissue: OncotreeLineage
      cosmic_id: COSMICID
      label:
        column: [OncotreeCode, OncotreePrimaryDisease]
        recode: {SCLC: SCLC, Non-Small Cell Lung Cancer: NSCLC}
        otherwise: ""
