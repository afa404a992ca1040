PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

# papermill finds the environment's kernel on the PATH; data sets are cached in data/.
export PATH := $(CURDIR)/$(BIN):$(PATH)
export SOCIALSENT_CACHE ?= $(CURDIR)/data

.PHONY: install demo lab test reproduce

install: $(INSTALLED)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -e ".[cluster,notebooks,test]"
	touch $@

demo: install
	mkdir -p output/quick_start
	SOCIALSENT_QUIET=1 $(BIN)/papermill notebooks/00_induce_a_lexicon.ipynb output/quick_start/notebook.ipynb
	@$(BIN)/python -c "import socialsent_lib as ss; print(ss.load_lexicon('output/quick_start/lexicon.csv'))"
	@echo "The lexicon, report.html, the figures and the executed notebook are in output/quick_start/"

lab: install
	$(BIN)/jupyter lab notebooks

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

reproduce: install
	$(BIN)/python -m notebooks.support.run $(RUN)
