title: Published NEPC marker sets, second-hand
source: As collected in NEPAL; each set's description gives its article
licence: The copy is MIT
files:
  file: {host: github, path: Famingzhao/NEPAL/2fcead965a/data/NE_cells_markers.gmt, expect: PMID}
