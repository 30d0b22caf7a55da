# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: demo test test-slow lint

demo: .venv/core
	$(BIN)/neuro-assets demo

test: .venv/all
	$(PYTEST) -m "not slow"

test-slow: .venv/all
	$(PYTEST) -m slow

lint: .venv/all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[imaging]"
	touch $@

.venv/all: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) ".[imaging,single-cell,cluster,dev]"
	touch $@ .venv/core
