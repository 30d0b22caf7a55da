"""The prostate study: network-guided markers of neuroendocrine prostate cancer (NEPC)."""
