PYTHON ?= python3
CORES ?= 2
BIN := .venv/bin
PYTEST = OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses $(CORES) --dist loadfile --no-loadscope-reorder
# Modules are compiled when first imported, which is quicker than compiling all that is installed.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-gpu lint types style schema

demo: .venv/installed
	$(BIN)/snakemake --cores $(CORES)

test: .venv/installed
	$(PYTEST)

test-slow: .venv/installed
	$(PYTEST) -m slow

test-gpu: .venv/installed
	$(BIN)/python -c 'import torch; torch.cuda.init()'
	$(BIN)/pytest tests/test_cuda.py tests/test_cuda_ready.py --durations=0 --durations-min=0.5

lint: types style

types: .venv/installed
	$(BIN)/mypy

style: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

schema: .venv/installed
	$(BIN)/python -m bioglean.jobs.config > workflow/schemas/config.schema.json

.venv/installed: envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11, 4) <= sys.version_info < (3, 14) else \
		"Training needs Python 3.11.4 to 3.13 (gensim has no wheel for 3.14), and $(PYTHON) is %d.%d.%d. " \
		"Name another, as in: make PYTHON=python3.13" % sys.version_info[:3])'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --requirement envs/requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable ".[train]"
	touch $@
