PYTHON ?= python3
VENV ?= .venv
RUN := $(VENV)/bin/python -m
# `make test PINS=` takes the newest packages in place of the tested ones.
PINS ?= --constraint constraints.txt
# It does nothing when all is in place. A Python that you name replaces any other in the venv.
INSTALL = $(PYTHON) scripts/install.py --venv $(VENV) $(or $(PINS),--newest) \
	$(if $(filter-out file,$(origin PYTHON)),--this-python)
# `make lab EDITION=zh` opens the Chinese edition. LANGUAGE is also a variable of the environment.
EDITION ?= $(if $(filter command,$(origin LANGUAGE)),$(LANGUAGE))
TRANSLATIONS := $(wildcard notebooks/*/solutions)

.PHONY: lab test test-slow test-translations test-toolkits test-wheels test-windows test-hub bench-hub lint notebooks bench pins

lab:
	@$(INSTALL)
	$(RUN) labutils start $(if $(EDITION),--language $(EDITION))

test:
	@$(INSTALL) dev
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadscope -ra --nbval tests notebooks/solutions --ignore tests/toolkits -m "not slow"

test-slow:
	@$(INSTALL) dev
	$(RUN) pytest -n auto --maxprocesses 4 -ra tests --ignore tests/toolkits -m slow

test-translations:
	@$(INSTALL) dev
	$(if $(TRANSLATIONS),$(RUN) pytest -n auto --maxprocesses 4 --dist loadscope -ra --nbval $(TRANSLATIONS))

test-toolkits:
	@$(INSTALL) dev toolkits
	$(RUN) pytest -ra --nbval notebooks/toolkits $(wildcard notebooks/*/toolkits/*.ipynb) tests/toolkits

test-wheels:
	@$(INSTALL) dev
	$(RUN) scripts.pins

test-windows:
	scripts/wine.sh

test-hub:
	@$(INSTALL) dev
	scripts/hub.sh $(RUN) pytest -ra tests/hub

bench-hub:
	@$(INSTALL) dev
	scripts/hub.sh $(RUN) benchmarks.hub $(ONLY)

lint:
	@$(INSTALL) dev
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

notebooks:
	@$(INSTALL) dev $(if $(findstring toolkits,$(ONLY))$(filter %/,$(ONLY)),toolkits)
	$(RUN) labutils.course.build $(ONLY)

bench:
	@$(INSTALL) dev toolkits bench
	$(RUN) benchmarks $(ONLY)

pins:
	@$(INSTALL) dev
	$(RUN) scripts.pins --update
