"""The lung study: a neuroendocrine differentiation index (NEDI) and its correlates."""
