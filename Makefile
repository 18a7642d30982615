PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# `make test PINS=` takes the newest packages in place of the tested ones.
PINS ?= --constraint constraints.txt
INSTALL = $(BIN)/python -m pip install --quiet --no-compile $(PINS) --editable

.PHONY: lab test test-toolkits lint notebooks bench

lab: $(VENV)/has-course
	$(BIN)/python -m labutils start

test: $(VENV)/has-dev
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadscope -ra --nbval tests notebooks/solutions --ignore tests/toolkits

test-toolkits: $(VENV)/has-dev $(VENV)/has-toolkits
	$(BIN)/python -m pytest -ra --nbval notebooks/toolkits tests/toolkits

lint: $(VENV)/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

notebooks: $(VENV)/has-dev $(if $(filter toolkits%,$(ONLY)),$(VENV)/has-toolkits)
	$(BIN)/python -m labutils.course.build $(ONLY)

bench: $(VENV)/has-dev $(VENV)/has-toolkits $(VENV)/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

$(VENV)/has-course: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ML Labs needs Python 3.11 or newer. Try: make lab PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	@echo "Installing the course. The first time, this takes a minute or two."
	$(INSTALL) .
	touch $@

$(VENV)/has-%: $(VENV)/has-course
	$(INSTALL) '.[$*]'
	touch $@
