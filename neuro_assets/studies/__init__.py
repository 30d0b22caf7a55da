"""Methods composed into each paper's analyses and claims. No study imports another."""
