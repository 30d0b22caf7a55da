title: JASPAR CORE vertebrate motifs
source: JASPAR 2024
licence: CC BY 4.0
files:
  file: {host: jaspar, path: data/2024/CORE/JASPAR2024_CORE_vertebrates_non-redundant_pfms_jaspar.txt, expect: ">MA"}
