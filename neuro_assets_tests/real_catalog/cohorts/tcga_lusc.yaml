title: TCGA lung squamous cell carcinoma
source: TCGA-LUSC HTSeq counts from the GDC, every fourth patient's primary tumour
licence: TCGA open access
disease: lung squamous cell carcinoma
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/tcga_lusc/htseq_counts_subset.tsv.gz
  scale: counts
  unit: counts
clinical:
  - columns:
      label: {constant: LUSC}
