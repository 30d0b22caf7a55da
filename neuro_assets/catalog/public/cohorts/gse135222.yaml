title: NSCLC treated with anti-PD-(L)1 (GSE135222)
source: GEO GSE135222 (Jung 2019)
licence: GEO terms; cite the submitters
disease: non-small cell lung cancer
studies: [lung]
expression:
  file: {host: geo, path: series/GSE135nnn/GSE135222/suppl/GSE135222_GEO_RNA-seq_omicslab_exp.tsv.gz}
  scale: linear
  unit: tpm
clinical:
  - file: {host: geo, path: series/GSE135nnn/GSE135222/matrix/GSE135222_series_matrix.txt.gz}
    format: geo
    id: {column: title, remove: '\s'}
    columns:
      label: {constant: NSCLC}
      treatment: {constant: anti-PD-(L)1}
      # GEO gives no response, so it is durable benefit: six months without progression.
      response: {benefit: {endpoint: pfs, days: 183}}
    outcomes:
      # Despite its name, the status column is the event flag.
      pfs: {time: pfs.time, unit: days, status: progression-free survival (pfs), event: 1, censored: 0}
