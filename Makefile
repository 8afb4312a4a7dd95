PYTHON ?= python3
BIN := .venv/bin
DATA := dataset_scripts/demo_data
DEMO := outputs/walkthrough

.PHONY: setup demo docs test

setup: .venv/installed

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: setup
	$(BIN)/nluaug check $(DATA)
	$(BIN)/nluaug preview $(DATA) --language it --augmentation auto --n 3 --rows 3
	$(BIN)/nluaug train $(DATA) --language it --recipe fast --output-dir $(DEMO)/model --overwrite
	$(BIN)/nluaug export $(DEMO)/model $(DEMO)/bot --overwrite
	$(BIN)/nluaug evaluate $(DEMO)/bot $(DATA)/test.tsv --output $(DEMO)/errors.html --overwrite
	$(BIN)/nluaug predict $(DEMO)/bot "domani svegliami alle sei e mezza" "che tempo fa a Livorno?"

docs: setup
	$(BIN)/mkdocs build

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2
