title: LINCS L1000 consensus compound signatures
source: Enrichr (up and down gene lists, not ranked profiles)
licence: Enrichr terms
files:
  file:
    host: enrichr
    path: geneSetLibrary?mode=text&libraryName=LINCS_L1000_Chem_Pert_Consensus_Sigs
    save_as: LINCS_L1000_Chem_Pert_Consensus_Sigs.gmt
