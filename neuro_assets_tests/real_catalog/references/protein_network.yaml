title: BioGRID 2019
source: BioGRID, as packaged in pathfindR
licence: MIT
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/ppi/biogrid_pathfindR_2019.tsv.gz
