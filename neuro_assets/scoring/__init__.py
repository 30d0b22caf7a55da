"""Scoring users' files with a model, without Dagster or a workspace. One module per modality."""
