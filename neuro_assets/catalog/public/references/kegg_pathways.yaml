title: KEGG pathways
source: MSigDB 2024.1 (KEGG legacy)
licence: MSigDB and KEGG terms; do not redistribute
files:
  file: {host: msigdb, path: release/2024.1.Hs/c2.cp.kegg_legacy.v2024.1.Hs.symbols.gmt, expect: KEGG_}
