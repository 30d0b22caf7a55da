"""One module for each step. It is named after the step, and exports `contest()`."""
