"""Table schemas, the Parquet store, manifests and DuckDB views."""
