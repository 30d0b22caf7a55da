title: Coordinates of human miRNAs
source: miRBase 22
licence: public domain
files:
  file: $NEURO_ASSETS_REAL_DATA/mirna/mirbase/hsa.gff3
