# Read by plain `dagster dev` in this folder. The commands of neuro-assets keep an instance in each workspace.
telemetry:
  enabled: false
nux:
  enabled: false
