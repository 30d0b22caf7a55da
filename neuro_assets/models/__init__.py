"""The versioned model format, and one module per kind of model."""
