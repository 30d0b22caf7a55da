# No address is known for the TPM matrix. Get it as the article's data statement says, and place it by hand, genes by
# samples.
title: Metastatic prostate cancer by AR and NE subtype (West Coast Dream Team)
source: Lundberg 2023 (DavidQuigley/WCDT_subtypes)
licence: None stated
disease: prostate cancer
studies: [prostate]
expression:
  file: raw:wcdt_2023/tpm.tsv
  scale: linear
  unit: tpm
clinical:
  - file:
      host: github
      path: DavidQuigley/WCDT_subtypes/2f032a3a89c87d1960d7af2d6afeabf807c8ff5c/subtype_assignments.txt
      expect: subtype
    header: [sample, subtype]
    columns:
      kind: {constant: metastasis}
      subtype: subtype
      label: {column: subtype, extract: "NE[+-]", recode: {NE+: NEPC, NE-: adenocarcinoma}}
  - columns:
      patient: {column: sample, extract: '^[A-Z]+.\d+'}
