"""Typed specs of cohorts, references and studies, and the built-in catalogs."""
