title: Published NEPC marker sets, several of them second-hand
source: Named in each set's description
licence: Published gene lists
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/nepc_markers/nepc_marker_sets.gmt
