PYTHON ?= python3
BIN := .venv/bin
DEMO := outputs/demo

.PHONY: setup demo test

setup: .venv/installed

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: setup
	$(BIN)/nluaug preview demo --augmentation slot_sub,crop,rotate --n 2 --rows 4
	$(BIN)/nluaug train --recipe demo --output-dir $(DEMO) --overwrite
	$(BIN)/nluaug predict $(DEMO) "domani svegliami alle sei e mezza" "che tempo fa a Livorno?"

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2
