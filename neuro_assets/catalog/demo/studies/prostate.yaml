training: [sim_crpc, sim_crpc_second, sim_crpc_summary]
primary_cohorts: [sim_prad]
marker_sets: [nepc_marker_sets]
pathways: [prostate_pathways]

# Smaller than the defaults, to keep the demo quick.
candidates: 250
folds: 5
repeats: 2
resamples: 30
null_draws: 99
random_sets: 20
trees: 50
umap: false
