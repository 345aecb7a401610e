# `make run` and `make test` set up whatever is missing first.

PYTHON ?= $(shell command -v python3.11 || command -v python3)
VENV := .venv
BIN := $(VENV)/bin
WORKERS ?= 2

.PHONY: run test test-ollama lint types pytest setup requirements wheel

run: setup
	$(BIN)/forethought serve $(if $(PORT),--port $(PORT))

test: lint types pytest

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

types: $(VENV)/installed
	$(BIN)/mypy

pytest: setup
	@scripts/system-packages chromium=chromium git=git npm=npm "/usr/lib/postgresql/*/bin/initdb=postgresql"
	$(BIN)/pytest -n $(WORKERS) --dist worksteal

# Not part of `make test`: it downloads a 720 MB model and runs it.
test-ollama: $(VENV)/installed
	command -v ollama || test -x $(VENV)/ollama/bin/ollama || \
		micromamba create --yes --quiet --prefix $(CURDIR)/$(VENV)/ollama --channel conda-forge "ollama=0.24.0=cpu*"
	PATH="$$PATH:$(CURDIR)/$(VENV)/ollama/bin" $(BIN)/pytest -rP --durations 0 tests/ollama_protocol.py

setup: $(VENV)/installed $(VENV)/weights

$(VENV)/installed: requirements.txt pyproject.toml hatch_build.py
	@scripts/system-packages npm=npm
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV) || { scripts/system-packages =python3-venv && $(PYTHON) -m venv $(VENV); }
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	$(BIN)/python -m compileall -q app backend migrations
	touch $@

# Forethought works without the weights and says what is reduced, so a failed download is tried again next time.
$(VENV)/weights: | $(VENV)/installed
	$(BIN)/forethought setup && touch $@ || true

# pip-compile names the build of torch that this machine has; every build of that version will do.
requirements: $(VENV)/installed
	CUSTOM_COMPILE_COMMAND="make requirements" $(BIN)/pip-compile --quiet --extra dev --strip-extras --allow-unsafe \
		--no-annotate --no-emit-options --output-file requirements.txt pyproject.toml
	sed -i.old -e 's/^\(torch==[0-9.]*\)+.*/\1/' -e '/^forethought/d' requirements.txt && rm requirements.txt.old

wheel: $(VENV)/installed
	$(BIN)/python -m build --wheel
