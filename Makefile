PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench benchmarks

demo: $(VENV)/has-grader
	$(BIN)/grader grade student_submissions
	@echo "Next, run: $(BIN)/grader review"

test: $(VENV)/has-dev
	$(BIN)/pytest -n auto --dist loadgroup -rfEs

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	for folder in testcases/* reference/*; do $(BIN)/mypy $$folder/*.py || exit 1; done

# In an environment of its own: compare50 needs an older attrs than the tests do.
bench:
	$(MAKE) VENV=$(VENV)/bench benchmarks

benchmarks: $(VENV)/has-bench
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.kinds
	$(BIN)/python -m benchmarks.drawings
	$(BIN)/python -m benchmarks.conversation
	$(BIN)/python -m benchmarks.course
	$(BIN)/python -m benchmarks.feedback
	$(BIN)/python -m benchmarks.review
	$(BIN)/python -m benchmarks.browser
	$(if $(REFACTORY),$(BIN)/python -m benchmarks.repairs "$(REFACTORY)")
	$(if $(PROGRAMS),$(BIN)/python -m benchmarks.similarity "$(PROGRAMS)")

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' || { \
		echo "This needs Python 3.10 or later, and $(PYTHON) is $$($(PYTHON) -V 2>&1)."; \
		echo "Install a newer one, and name it: make PYTHON=python3.13 $(MAKECMDGOALS)"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-grader: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
