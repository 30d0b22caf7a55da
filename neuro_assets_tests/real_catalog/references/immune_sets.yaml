title: The 29 immune signatures
source: He 2018, from a third party's copy
licence: None stated
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/immune29/immune.gmt
