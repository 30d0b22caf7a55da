"""The `neuro-assets` commands, one to a module. Heavy imports happen inside the commands."""
