PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# The tests start hundreds of processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve test test-slow lint lint-page schema words

play: .venv/.play
	$(BIN)/boardroom

serve: .venv/.play
	$(BIN)/boardroom-server serve

test: .venv/.dev
	$(BIN)/pytest --numprocesses 4 --dist worksteal -m "not slow"

test-slow: .venv/.dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m slow

lint: .venv/.dev lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: .venv/.play node_modules/.package-lock.json
	$(BIN)/python -m tools.page_types > client/boardroom_web/net/wire.d.ts
	node_modules/.bin/tsc
	node_modules/.bin/eslint --cache --cache-location .eslint_cache/ client/boardroom_web
	node_modules/.bin/prettier --log-level warn --check client/boardroom_web

words: .venv/.play
	$(BIN)/python -m tools.extract_words

schema: .venv/.play
	$(BIN)/python -m boardroom_protocol.schema > protocol/schema/v1.json

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Boardroom needs Python 3.11 or newer. Try: make play PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Boardroom into .venv. This takes a minute or two, once."
	$(PIP) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --no-compile --editable '.[dev]'
	@touch $@ .venv/.play

node_modules/.package-lock.json: package-lock.json
	@npm ls >/dev/null 2>&1 || npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
