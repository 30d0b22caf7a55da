"""The miRNA study: site of origin of neuroendocrine tumours."""
