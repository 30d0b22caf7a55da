"""The assets, by layer and study. Each module exports `assets(catalog)`."""
