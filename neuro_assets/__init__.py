"""Neuroendocrine tumour biomarkers on Dagster."""
