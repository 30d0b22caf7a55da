"""Downloads, one reader per file format, and harmonization."""
