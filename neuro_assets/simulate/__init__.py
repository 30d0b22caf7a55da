"""The demo's seeded, simulated cohorts, written in their sources' native formats."""
