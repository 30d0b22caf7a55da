"""Splits, nested validation, intervals, baselines and claim verdicts."""
