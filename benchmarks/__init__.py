"""Each method beside its peers, on the same input in one run. See docs/benchmarks.md."""
