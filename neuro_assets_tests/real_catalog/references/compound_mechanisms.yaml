title: Mechanisms of action
source: Drug Repurposing Hub, 2020-03-24
licence: Non-commercial
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/cmap/repurposing_drugs_20200324.txt.gz
