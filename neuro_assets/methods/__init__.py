"""One statistical method per module: arrays in, named results out, no I/O."""
