PYTHON ?= python3
BIN := .venv/bin
NODE_TOOLS := axe-core esbuild prettier pyright typescript@5 openapi-typescript \
	eslint@9 @eslint/js@9 typescript-eslint @babel/core@7 @babel/preset-typescript@7
OWN_CATALOG := generator/errdex/catalog.yaml
SHOP_CATALOG := examples/shop/catalog/errors.yaml
MANUAL_DIR := build/manual

.PHONY: all manual generate golden quick test test-generated lint check bench serve

all: generate
	$(BIN)/errdex build

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-for-quick: .venv/.installed
	$(BIN)/python -m pip install --quiet --editable ".[quick]"
	$(BIN)/python -m compileall -q generator
	touch $@

# The tools and the libraries that the tests need are several times the size of errdex.
.venv/.installed-for-tests: .venv/.installed
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	$(BIN)/python -m compileall -q generator
	touch $@

generate: .venv/.installed
	$(BIN)/errdex generate -c $(OWN_CATALOG)
	$(BIN)/errdex generate
	$(BIN)/errdex generate -c $(SHOP_CATALOG)
	$(BIN)/python scripts/format_reference.py

# The second build goes inside the first, which empties its folder.
manual: .venv/.installed
	$(BIN)/mkdocs build --strict --config-file mkdocs-manual.yml --site-dir $(MANUAL_DIR)
	$(BIN)/mkdocs build --strict --site-dir $(MANUAL_DIR)/example

golden: .venv/.installed
	$(BIN)/python tests/golden/goldens.py

# Without npm, the tests that need these are skipped, and say so.
.venv/.node-tools: Makefile | .venv/.installed
	if command -v npm >/dev/null; then npm install --prefix .venv/node --no-save --silent --legacy-peer-deps $(NODE_TOOLS); fi
	touch $@

# The tests that need no browser, Node or framework. tests/quick.py tells them from the others.
quick: .venv/.installed-for-quick
	$(BIN)/pytest -q -n auto -r fE --quick

# One worker runs a whole file, so that its sites and its browser start once.
test: .venv/.installed-for-tests .venv/.node-tools
	PATH="$(CURDIR)/.venv/node/node_modules/.bin:$$PATH" $(BIN)/pytest -q -n auto --dist loadfile

# The generated package's own tests under another Python: make test-generated WITH=python3.10
test-generated:
	$(WITH) -m venv --clear build/venv
	build/venv/bin/python -m pip install --quiet pytest
	build/venv/bin/python -m pytest -q --noconftest tests/generated_package

lint: .venv/.installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict

check: .venv/.installed
	$(BIN)/errdex check --strict --examples
	$(BIN)/errdex check --strict -c $(OWN_CATALOG) -c $(SHOP_CATALOG)

bench: .venv/.installed-for-tests
	$(BIN)/python -m benchmarks $(CATALOG)

serve: .venv/.installed
	$(BIN)/errdex serve
