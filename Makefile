VENV ?= .venv
BIN := $(VENV)/bin

# The python3 that Apple ships is too old, so a newer one is looked for beside it.
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$name $(NEW_ENOUGH) && echo $$name && exit; done; echo python3)

# A .venv that an old Python made, or that was left without pip, is made again.
define set_up
@$(BIN)/python $(NEW_ENOUGH) && test -x $(BIN)/pip || { \
	$(PYTHON) $(NEW_ENOUGH) || { \
		echo "fracas needs Python 3.11 or newer, and $(PYTHON) is not. Install one from" \
			"python.org, or name yours: make demo PYTHON=/path/to/python" >&2; exit 2; }; \
	$(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV); }
endef

.PHONY: demo test lint docs bench mutants wine

demo: $(VENV)/.run
	$(BIN)/fracas fight @mire --seed 7
	@printf '\nTo run this fight yourself: %s\n' "$(BIN)/fracas play @mire"

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --cache-dir=.mypy_cache/tools benchmarks/*.py docs/*.py

docs: $(VENV)/.dev
	$(BIN)/fracas schema > encounters/encounter.schema.json
	$(BIN)/python docs/make_reference.py
	$(BIN)/python docs/make_picture.py
	$(BIN)/python docs/run_examples.py

# The compiled build takes minutes, so it is made only if the `simulate` section will run.
bench:
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install -q -r benchmarks/peers.txt .
	$(PYTHON) -m venv .venv-compiled
	$(if $(filter simulate,$(or $(ONLY),simulate)),FRACAS_USE_MYPYC=1 .venv-compiled/bin/pip install -q .)
	.venv-bench/bin/python benchmarks/run.py $(ONLY)

mutants: $(VENV)/.dev
	$(BIN)/pip install -q -e '.[mutants]'
	$(BIN)/python tests/mutants.py $(if $(SEED),--seed $(SEED)) $(if $(SIZE),--size $(SIZE))

wine: $(VENV)/.dev
	PIP=$(BIN)/pip tests/wine.sh $(ONLY)

$(VENV)/.run: pyproject.toml
	$(set_up)
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.dev: pyproject.toml
	$(set_up)
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@ $(VENV)/.run
