# The prostate paper also scans 500 bases downstream, which these files lack.
title: Promoters, as the 2,000 bases upstream of each RefSeq transcript
source: UCSC Genome Browser, hg38
licence: Unrestricted
files:
  file: {host: ucsc, path: hg38/bigZips/upstream2000.fa.gz, expect: _up_2000_}
  transcripts: {host: ucsc, path: hg38/database/refGene.txt.gz, expect: NM_}
