PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test test-fast test-js test-external test-container test-site lint format docs bench pins

run: .venv/installed
	$(BIN)/genmodel $(ARGS)

test: .venv/installed-dev test-js
	$(BIN)/pytest $(ARGS)

test-fast: .venv/installed-dev test-js
	$(BIN)/pytest -m "not browser and not slow" $(ARGS)

test-js:
	node --test --test-reporter=dot "tests/frontend/unit/*.test.js"

test-external: .venv/installed-dev node_modules
	$(BIN)/pytest tests/external $(ARGS)

# One process, so that the image is built once.
test-container: .venv/installed-dev
	$(BIN)/pytest -n0 tests/container $(ARGS)

SITE_TESTS = --site=dist/site tests/scenes/test_pages.py tests/exports/test_figures.py \
	$(patsubst %,tests/frontend/test_%.py,activities drawing gestures persistence textbook wire)
test-site: .venv/installed-dev
	$(BIN)/genmodel site dist/site
	$(BIN)/pytest $(SITE_TESTS) $(ARGS)
	$(BIN)/pytest --firefox $(SITE_TESTS) $(ARGS)

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx biome ci --error-on-warnings .
	npx tsc

format: .venv/installed-dev node_modules
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npx biome check --write .

docs: .venv/installed-dev
	rm -rf dist/docs
	$(BIN)/python -m sphinx --quiet --fail-on-warning --fresh-env --conf-dir docs --doctree-dir dist/doctrees . dist/docs

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv.
pins:
	uv pip compile -q --upgrade --universal --python-version 3.15 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.15 --no-header --no-annotate pyproject.toml --group dev \
		-c requirements.txt | grep -vxFf requirements.txt > requirements-dev.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Use Python 3.15 or later: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install -q -r requirements.txt -r requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
