# The prostate paper gives no score threshold, so every physical link is kept. `options: {min_score: 400}` sets one.
title: STRING's physical network
source: STRING 12.0
licence: CC BY 4.0
files:
  file: {host: string, path: protein.physical.links.v12.0/9606.protein.physical.links.v12.0.txt.gz, expect: protein1}
  proteins: {host: string, path: protein.info.v12.0/9606.protein.info.v12.0.txt.gz, expect: preferred_name}
