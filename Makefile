PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
PYTHON_READY := .venv/.ready
RASA_SDK_READY := .venv/rasa-sdk/.ready
NODE_READY := frontend/node_modules/.ready
EDITOR_PAGE := static/editor/index.html
EDITOR_SOURCES := $(shell find frontend -name node_modules -prune -o -type f ! -name openapi.json ! -name .tsbuildinfo ! -name schema.d.ts -print)
# Tools that load Django's settings must not touch anyone's real data folder.
TOOL_HOME := TALKLOOM_HOME=.venv/tool-home
NEVER_IMPORTED := /(tests|twisted/(.+/)?test|phonenumbers/(geodata|carrierdata)|mypyc?|pip|setuptools)/
STORAGE_TESTS := $(patsubst %,tests/flows_editor/test_%.py,admin archives editor_api knowledge saving secrets_api versions) \
	tests/runtime/conversations/test_connections.py tests/runtime/conversations/test_storage.py tests/talkloom/test_accounts.py \
	tests/runtime/insights tests/runtime/test_statement_counts.py tests/runtime/transcripts tests/runtime/widget/test_visits.py

.PHONY: run test pytest test-postgresql test-setup setup lint lint-python lint-frontend types wheel

run: setup
	$(BIN)/talkloom serve --port $(PORT)

# The linters, and then the tests on PostgreSQL, run beside pytest: by themselves they would leave a core idle.
test:
	$(MAKE) --jobs 3 test-setup
	$(MAKE) --jobs 2 pytest lint $(if $(TALKLOOM_TEST_SERVICES),test-postgresql)

# In file order the slow browser tests come early, so that no core idles at the end.
pytest: test-setup
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

# The storage tests once more, on PostgreSQL. It needs TALKLOOM_TEST_SERVICES.
test-postgresql: setup
	TALKLOOM_TEST_DATABASE=postgresql $(BIN)/pytest --reuse-db -k "not files_of_sqlite" $(STORAGE_TESTS)

setup: $(PYTHON_READY) $(EDITOR_PAGE)

test-setup: setup $(RASA_SDK_READY)

lint: lint-python lint-frontend

lint-python: $(PYTHON_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(TOOL_HOME) $(BIN)/mypy
	$(BIN)/lint-imports
	$(TOOL_HOME) $(BIN)/python manage.py makemigrations --check --dry-run

lint-frontend: types
	npm --prefix frontend run check

types: $(PYTHON_READY) $(NODE_READY)
	$(TOOL_HOME) $(BIN)/python manage.py export_openapi_schema --api talkloom.api.editor_api --output frontend/openapi.json
	npm --prefix frontend run types

wheel: $(PYTHON_READY)
	$(BIN)/python -m build

$(PYTHON_READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Talkloom needs Python 3.11 or newer: make PYTHON=python3.11 …")'
	mkdir -p .venv && $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[dev]'
	-$(BIN)/python -W ignore -m compileall -qq -j 0 -x '$(NEVER_IMPORTED)' .venv/lib  # pip would use one core
	touch $@

# Tests run Rasa's own action server. Its dependencies conflict with ours.
$(RASA_SDK_READY):
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check rasa-sdk==3.21.1
	touch $@

$(NODE_READY): frontend/package-lock.json
	npm --prefix frontend ci --no-audit --no-fund
	touch $@

$(EDITOR_PAGE): $(NODE_READY) $(EDITOR_SOURCES)
	npm --prefix frontend run build
