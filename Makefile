ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

# papermill finds the environment's kernel on the PATH; data sets are cached in data/.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export SOCIALSENT_CACHE ?= $(CURDIR)/data

.PHONY: install pretrained demo lab test reproduce

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.demo: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -e ".[demo]"
	touch $@

.venv/.installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -e ".[cluster,notebooks,segment,test]"
	touch $@ .venv/.demo

.venv/.pretrained: pyproject.toml | .venv/.installed
	$(BIN)/python -m pip install --quiet -e ".[pretrained]"
	touch $@

install: .venv/.installed

pretrained: .venv/.pretrained

demo: .venv/.demo
	mkdir -p output/quick_start
	SOCIALSENT_QUIET=1 $(BIN)/papermill --no-progress-bar --log-level ERROR --stdout-file - \
		notebooks/00_induce_a_lexicon.ipynb output/quick_start/notebook.ipynb

lab: install
	$(BIN)/jupyter lab notebooks

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 --dist loadfile

reproduce: install pretrained
	$(BIN)/python -m notebooks.support.run $(RUN)
