title: GO biological processes
source: MSigDB 2024.1
licence: CC BY 4.0
files:
  file: {host: msigdb, path: release/2024.1.Hs/c5.go.bp.v2024.1.Hs.symbols.gmt, expect: GOBP_}
