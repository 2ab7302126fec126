PYTHON ?= python3
BIN := .venv/bin
VENV := $(PYTHON) -m venv
PIP_INSTALL := $(BIN)/pip install --no-compile
RUNNABLE := .venv/.runnable
INSTALLED := .venv/.installed

.PHONY: demo test lint benchmark

demo: $(RUNNABLE)
	$(BIN)/gridwright solve instances/crossword/days.txt
	$(BIN)/gridwright solve instances/lumen/twenty.txt

# Three workers keep two cores busy, because tests often wait for a browser or another process.
test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 3 --dist worksteal

# From src, because at the root the folder io would hide the standard library's.
lint: $(INSTALLED) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd src && ../$(BIN)/mypy --config-file ../pyproject.toml -p gridwright
	cd src && ../$(BIN)/lint-imports --no-cache ../pyproject.toml
	npm run --silent lint

# genxword's own dependencies only draw, and need system libraries.
benchmark: $(INSTALLED)
	$(PIP_INSTALL) --quiet matplotlib
	$(PIP_INSTALL) --quiet --no-deps genxword==2.2.0
	$(BIN)/python benchmarks/crossword.py
	$(BIN)/python benchmarks/rules.py
	$(BIN)/python benchmarks/keeping.py
	$(BIN)/python benchmarks/enumeration.py
	$(BIN)/python benchmarks/lumen.py

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

$(RUNNABLE): pyproject.toml
	$(VENV) .venv
	$(PIP_INSTALL) --quiet --editable .
	touch $@

$(INSTALLED): pyproject.toml
	$(VENV) .venv
	$(PIP_INSTALL) --quiet --editable '.[dev]'
	touch $@ $(RUNNABLE)
