"""Drawing functions: each fills a Matplotlib figure from one tidy table and JSON options."""
