title: Connectivity Map build 02 gene lists
source: Top 100 up and down genes per instance, as packaged in cogena
licence: The copy is LGPL-3
files:
  up: $NEURO_ASSETS_REAL_DATA/reference/cmap/CmapUp100.gmt.gz
  down: $NEURO_ASSETS_REAL_DATA/reference/cmap/CmapDn100.gmt.gz
