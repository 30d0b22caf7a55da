title: MSigDB hallmarks
source: MSigDB 6.2, the lung paper's release
licence: MSigDB terms
files:
  file: {host: msigdb, path: release/6.2/h.all.v6.2.symbols.gmt, expect: HALLMARK_}
