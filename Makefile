PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint wheels generators bench

demo: $(VENV)/.core
	$(BIN)/blogkin friends ada --from examples/blogs --top 5
	$(BIN)/blogkin profile ada --from examples/blogs --size 3

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Compares blogkin with the real site generators. Those that are not installed are skipped.
generators: $(VENV)/.dev
	tests/sites/install-generators.sh $(VENV)/generators $(GENERATORS)
	PATH="$(abspath $(VENV))/generators/bin:$$PATH" $(BIN)/pytest -q -n auto tests/sites/test_generators.py

wheels: $(VENV)/.dev
	$(BIN)/python tools/check_wheels.py

bench: $(VENV)/.bench
	$(BIN)/python benchmarks/run.py $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
