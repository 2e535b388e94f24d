PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
SOURCE := activities api fairsense workflows worker.py

.PHONY: install run test test-models lint bench

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else "FairSense needs Python 3.11, 3.12 or 3.13: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@echo 'Installing into $(VENV), which takes a few minutes, once.'
	$(BIN)/pip install --quiet --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q $(SOURCE)
	touch $@

run: install
	@$(BIN)/fairsense analyze examples/job_advert.txt

test-models: install
	$(BIN)/python -m tests.setup_models

test: test-models
	$(BIN)/python -m tests.setup_servers
	$(BIN)/python -m compileall -q $(SOURCE)
	$(BIN)/pytest --quiet --numprocesses=3 --dist=loadfile --durations=15 --cov --cov-report=term --cov-fail-under=90
	$(BIN)/coverage report --include='workflows/*' --fail-under=95 --format=total
	$(BIN)/coverage report --include='api/*' --fail-under=95 --format=total

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: test-models
	$(BIN)/python -m benchmarks $(DATA)
