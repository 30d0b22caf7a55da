# The series has six patients; the prostate paper counts five.
title: Single cells from castration-resistant prostate cancer (GSE137829)
source: GEO GSE137829 (Dong 2020)
licence: GEO terms; cite the submitters
disease: prostate cancer
studies: [prostate]
modality: single_cell
cells:
  files:
    - donor: P1
      file:
        host: geo
        path: series/GSE137nnn/GSE137829/suppl/GSE137829_RAW.tar
        member: GSM4089151_P1_gene_cell_exprs_table.txt.gz
    - donor: P2
      file:
        host: geo
        path: series/GSE137nnn/GSE137829/suppl/GSE137829_RAW.tar
        member: GSM4089152_P2_gene_cell_exprs_table.txt.gz
    - donor: P3
      file:
        host: geo
        path: series/GSE137nnn/GSE137829/suppl/GSE137829_RAW.tar
        member: GSM4089153_P3_gene_cell_exprs_table.txt.gz
    - donor: P4
      file:
        host: geo
        path: series/GSE137nnn/GSE137829/suppl/GSE137829_RAW.tar
        member: GSM4089154_P4_gene_cell_exprs_table.txt.gz
    - donor: P5
      file:
        host: geo
        path: series/GSE137nnn/GSE137829/suppl/GSE137829_RAW.tar
        member: GSM4711414_P5_gene_cell_exprs_table.txt.gz
    - donor: P6
      file:
        host: geo
        path: series/GSE137nnn/GSE137829/suppl/GSE137829_RAW.tar
        member: GSM4711415_P6_gene_cell_exprs_table.txt.gz
