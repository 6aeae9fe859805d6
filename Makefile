PYTHON ?= python3
JOBS ?= auto
BIN := .venv/bin
NOT_OURS := --ignore .venv --ignore node_modules --ignore tests --ignore data --ignore '*.min.js'

.PHONY: run test quick lint format messages

run: .venv/.run
	$(BIN)/python manage.py serve $(if $(PORT),--port $(PORT))

# COVERAGE=1 measures the tests' own processes, and not the servers and commands that they start.
# SlipCover, since coverage.py makes these tests half as slow again on Python 3.11.
SLIPCOVER := -m slipcover --source collection,measurements,quiz,valuesite --omit '*/migrations/*' --out coverage.txt

test: .venv/.test node_modules/.package-lock.json
	$(BIN)/python $(if $(COVERAGE),$(SLIPCOVER)) -m pytest --numprocesses $(JOBS) --dist loadgroup $(ARGS)
ifdef COVERAGE
	@awk 'END { print "The tests ran " $$4 "% of " $$2 " lines. coverage.txt has each file." }' coverage.txt
endif

quick: .venv/.test
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadgroup -q -m quick $(ARGS)

lint: .venv/.test node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djhtml --tabwidth 2 --check templates
	node_modules/.bin/prettier --check static
	node_modules/.bin/tsc --checkJs

format: .venv/.test node_modules/.package-lock.json
	$(BIN)/ruff format .
	$(BIN)/djhtml --tabwidth 2 templates
	node_modules/.bin/prettier --write --log-level warn static

# Collects the visitor's sentences for translators, and compiles what they have translated. Needs gettext.
# NEW=pt starts a language.
messages: .venv/.run
	for domain in django djangojs; do $(BIN)/python manage.py makemessages $(if $(NEW),--locale $(NEW),--all) \
	  --domain $$domain --no-location --no-wrap --no-obsolete $(NOT_OURS) || exit; done
	$(BIN)/python manage.py compilemessages $(NOT_OURS)

.venv/.run: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@

.venv/.test: .venv/.run tests/requirements.txt
	$(BIN)/pip install --quiet --requirement tests/requirements.txt
	touch $@

# Without npm, the accessibility tests skip and say why.
node_modules/.package-lock.json: package.json
	if command -v npm >/dev/null; then npm ci --silent --no-audit --no-fund; fi
