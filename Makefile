PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
SOURCE := activities api fairsense workflows worker.py
PYTEST := $(BIN)/pytest --quiet --numprocesses=4 --dist=loadgroup --no-loadscope-reorder --durations=15

.PHONY: install run test test-models test-servers coverage lint bench

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else "FairSense needs Python 3.11, 3.12 or 3.13: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@echo 'Installing into $(VENV), which takes a few minutes, once.'
	$(BIN)/pip install --quiet --quiet --no-compile --constraint constraints.txt --editable '.[dev]'
	@# Unlike pip, this uses every core and leaves out the libraries' tests. A file that Python
	@# cannot compile is passed over, as pip does.
	@$(BIN)/python -W ignore -m compileall -qq -j0 -x '/tests?/' $(VENV)/lib $(SOURCE) || true
	touch $@

run: install
	@$(BIN)/fairsense analyze examples/job_advert.txt

test-models: install
	$(BIN)/python -m tests.setup_models

test-servers: install
	$(BIN)/python -m tests.setup_servers
	$(BIN)/python -m compileall -q $(SOURCE) tests

test: test-models test-servers
	$(PYTEST)

# Tracing slows every Python process of every service that the tests start.
coverage: test-models test-servers
	$(PYTEST) --cov --cov-report=term --cov-fail-under=90
	$(BIN)/coverage report --include='workflows/*' --fail-under=95 --format=total
	$(BIN)/coverage report --include='api/*' --fail-under=95 --format=total

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: test-models
	$(BIN)/python -m benchmarks $(DATA)
