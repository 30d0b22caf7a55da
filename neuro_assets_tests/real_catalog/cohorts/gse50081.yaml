title: Early-stage lung adenocarcinoma (GSE50081)
source: GEO GSE50081 (Der 2014), 3,577 probes, from the R package signatureSurvival
licence: GEO terms; the copy is GPL-3 or later
disease: lung adenocarcinoma
studies: [lung]
expression:
  file: $NEURO_ASSETS_REAL_DATA/lung/gse50081/expression_probes.tsv.gz
  scale: log2
  unit: array
  platform: $NEURO_ASSETS_REAL_DATA/reference/probe_maps/GPL570_probe_symbol.tsv.gz
clinical:
  - file: $NEURO_ASSETS_REAL_DATA/lung/gse50081/clinical.tsv
    id: ID_REF
    keep: {cell_type: adenocarcinoma}
    columns:
      label: {constant: LUAD}
      stage: stage
      t: t.stage
      n: n.stage
      m: m.stage
      age: age
      sex: sex1
      smoking: smoking
    outcomes:
      # Despite its name, month1 is in years.
      os: {time: month1, unit: years, status: status, event: 1, censored: 0}
