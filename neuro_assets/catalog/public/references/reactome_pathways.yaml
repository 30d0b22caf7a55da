title: Reactome pathways
source: MSigDB 2024.1
licence: CC BY 4.0
files:
  file: {host: msigdb, path: release/2024.1.Hs/c2.cp.reactome.v2024.1.Hs.symbols.gmt, expect: REACTOME_}
