# Four cultures of one cell line, not four patients. Unconfirmed: that the archive holds one 10x matrix for each.
title: Single LNCaP cells before and during enzalutamide (GSE215943)
source: GEO GSE215943 (Asberry 2022)
licence: GEO terms; cite the submitters
disease: prostate cancer
studies: [prostate]
modality: single_cell
cells:
  files:
    - file: {host: geo, path: series/GSE215nnn/GSE215943/suppl/GSE215943_RAW.tar, member: .}
