title: Mechanisms of action
source: Drug Repurposing Hub, 2020-03-24
licence: Non-commercial
files:
  file: {host: clue, path: repurposing/downloads/repurposing_drugs_20200324.txt, expect: pert_iname}
