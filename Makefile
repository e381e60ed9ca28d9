PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

# One that an older Python made, or that was left half made, is replaced.
define ENVIRONMENT
@$(BIN)/python -c "import pip; $(NEW_ENOUGH)" 2>/dev/null || { \
	$(PYTHON) -c "$(NEW_ENOUGH)" || { \
		echo "Weather Gage needs Python 3.11 or later, and $(PYTHON) is not. Name another, as in" >&2; \
		echo "  make run PYTHON=python3.13" >&2; \
		echo "or start it with uv, which brings its own: see the README." >&2; \
		exit 1; }; \
	$(PYTHON) -m venv --clear .venv; }
endef

.PHONY: run test lint compat bench balance screenshots

run: .venv/.run
	@exec $(BIN)/python manage.py serve $(ARGS)

# The suite starts Python dozens of times, so it keeps compiled files whatever the shell says.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

# Every dependency has a wheel for each system, and our styles and scripts suit old browsers.
compat: .venv/.dev tests/compat/node_modules/.installed
	$(BIN)/python -m tests.compat.wheels
	node tests/compat/check.js

bench: .venv/.dev
	$(if $(DATABASE_URL),,.ci/with-postgresql) $(BIN)/python -m tests.benchmarks $(ARGS)

balance: .venv/.dev
	$(BIN)/python -m tests.balance $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.screenshots

tests/compat/node_modules/.installed: tests/compat/package.json
	npm install --prefix tests/compat --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
	@touch $@

.venv/.run: pyproject.toml
	$(ENVIRONMENT)
	$(BIN)/python -m pip install --quiet --editable ".[postgres]"
	@touch $@

.venv/.dev: pyproject.toml
	$(ENVIRONMENT)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch .venv/.run $@
