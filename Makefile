PYTHON ?= python3
BIN := .venv/bin
DATA := docs/examples/nlu.yml
DEMO := outputs/walkthrough
LOG := $(DEMO)/server.log

.PHONY: setup demo docs test

setup: .venv/installed

.venv/installed: setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# The tutorial, without the steps that need a language model.
demo: setup
	$(BIN)/nluaug check $(DATA)
	$(BIN)/nluaug split $(DATA) --language en --output $(DEMO)/parts --overwrite
	$(BIN)/nluaug train $(DEMO)/parts --output-dir $(DEMO)/model --overwrite
	$(BIN)/nluaug export $(DEMO)/model $(DEMO)/bot --overwrite
	$(BIN)/nluaug evaluate $(DEMO)/bot $(DEMO)/parts --output $(DEMO)/errors.html --overwrite
	@# The server takes a free port, answers one request, and is stopped.
	: > $(LOG); $(BIN)/nluaug serve $(DEMO)/bot --port 0 2> $(LOG) & trap 'kill $$!; wait' EXIT; \
	until url=$$(grep -o 'http://127.*' $(LOG)); do \
		kill -0 $$! || { cat $(LOG); exit 1; }; sleep 1; \
	done; \
	curl -fsS --noproxy '*' -w '\n' $$url/parse -d '{"text": "two tickets to Dover for Thursday"}'

docs: setup
	$(BIN)/mkdocs build

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2
