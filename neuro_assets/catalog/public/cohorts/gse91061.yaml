# The lung paper calls this series NSCLC. It is melanoma.
title: Melanoma before nivolumab (GSE91061)
source: GEO GSE91061 (Riaz 2017)
licence: GEO terms; cite the submitters
disease: melanoma
studies: [lung]
expression:
  file: {host: geo, path: series/GSE91nnn/GSE91061/suppl/GSE91061_BMS038109Sample.hg19KnownGene.fpkm.csv.gz}
  scale: linear
  unit: fpkm
clinical:
  - file: {host: geo, path: series/GSE91nnn/GSE91061/matrix/GSE91061_series_matrix.txt.gz}
    format: geo
    id: title
    keep: {visit (pre or on treatment): Pre}
    columns:
      label: {constant: melanoma}
      treatment: {constant: nivolumab}
      patient: {column: title, extract: "^[^_]+"}
      response: {column: response, recode: {PRCR: responder, SD: non-responder, PD: non-responder}, otherwise: ""}
