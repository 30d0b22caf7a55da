title: Innate anti-PD-1 resistance sets
source: Hugo 2016, as packaged in SignatureSets (39 sets)
licence: The copy is MIT
files:
  file: $NEURO_ASSETS_REAL_DATA/reference/ici_signatures/IPRES_Hugo.gmt
