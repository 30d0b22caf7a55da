title: mRNAsi weights
source: Malta 2018, from the authors' repository
licence: None stated
files:
  file:
    host: github
    path: BioinformaticsFMRP/PanCanStem_Web/acab0dd5cae049099a1683e8f92d0c3b05f470ad/Stemsig/SC-pcbc-stemsig.tsv
    expect: TSPAN6
