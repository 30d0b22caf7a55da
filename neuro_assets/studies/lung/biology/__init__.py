"""What goes with the index: mutations, pathways, immunity and drugs."""
