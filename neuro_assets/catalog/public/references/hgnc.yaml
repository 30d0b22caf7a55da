# HGNC replaces its current table in place, and each change would rebuild every cohort. This copy is fixed.
title: Approved human gene names
source: HGNC complete set, 2025-07-01
licence: CC0
files:
  file: {host: hgnc, path: archive/archive/quarterly/tsv/hgnc_complete_set_2025-07-01.txt, expect: hgnc_id}
