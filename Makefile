PYTHON ?= python3
CORES ?= 2
BIN := .venv/bin

.PHONY: demo test lint schema

demo: .venv/installed
	$(BIN)/snakemake --cores $(CORES)

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

schema: .venv/installed
	$(BIN)/python -m bioglean.config > workflow/schemas/config.schema.json

.venv/installed: envs/requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement envs/requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
