ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test test-all lock

run: .venv/installed
	@$(BIN)/dewe data get foldoc || echo "FOLDOC could not be fetched, so the app opens on the primer."
	$(BIN)/dewe app $(ARGS)

test: .venv/installed-dev
	@scripts/install-test-packages.sh
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

# The same, with the tests of the pretrained models. They need PyTorch, which is a large download.
test-all: .venv/installed-dev
	$(INSTALL) '.[pretrained]'
	$(MAKE) test

# Pin the latest version of every dependency, for all systems. It needs uv.
lock:
	uv pip compile pyproject.toml --quiet --upgrade --universal --all-extras --no-annotate \
		--custom-compile-command "make lock" --output-file constraints.txt

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[dev]'
	scripts/install-gensim.sh $(BIN)/python
	@touch $@ .venv/installed
