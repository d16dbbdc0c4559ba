PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test

run: .venv/installed
	@$(BIN)/dewe data get foldoc || echo "FOLDOC could not be fetched, so the app opens on the primer."
	$(BIN)/dewe app $(ARGS)

test: .venv/installed-dev
	@scripts/install-test-packages.sh
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
