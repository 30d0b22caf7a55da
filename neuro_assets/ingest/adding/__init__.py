"""What `add` does: checking the files of a new cohort, proposing its mapping and writing its spec."""
