"""Table declarations. Every `Table` in a module here becomes a view; import nothing heavy."""
