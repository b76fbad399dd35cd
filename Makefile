PYTHON ?= python3
# `make test PINS=` in a fresh clone takes the newest versions instead of the pinned ones.
PINS ?= -c constraints.txt
BIN := .venv/bin
# Not ?=, since GitHub's runners export CONDA as a folder. `make book CONDA=…` still overrides it.
CONDA := $(shell command -v micromamba || command -v mamba || command -v conda)
PORT ?= 8000
RECIPE := pyproject.toml constraints.txt kpca_lib/datasets/_wheels.py

.PHONY: lab test lint notebooks figures variations mutants bench book serve test-book

lab: .venv/book.installed
	$(BIN)/jupyter trust notebooks/[0-9]*.ipynb notebooks/solutions/[0-9]*.ipynb >/dev/null
	$(BIN)/jupyter lab --ip=127.0.0.1 --allow-root --ServerApp.root_dir=. \
		--LabApp.default_url=/lab/tree/notebooks/00_preface.ipynb $(LAB_ARGS)

test: .venv/dev.installed
	$(BIN)/python -m pytest -n auto --maxprocesses=4

lint: .venv/dev.installed node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint .

# All of them, or some: make notebooks ONLY=notebooks/07_circles.ipynb
notebooks: .venv/dev.installed
	$(BIN)/python -m booktools.execute $(ONLY)

figures: .venv/dev.installed
	$(BIN)/python -m booktools.figures

# Runs each chapter with the other values that it suggests. One by one: make variations ONLY=--each
variations: .venv/dev.installed
	$(BIN)/python -m booktools.variations $(ONLY)

# Plants faults in the library, and checks that the tests and the chapters catch each.
mutants: .venv/dev.installed
	$(BIN)/python -m booktools.mutants

# Speed against scikit-learn. Rewrites the tables of docs/speed.md.
bench: .venv/dev.installed
	$(BIN)/python -m benchmarks.speed

# Every edition, into _build/. Or some: make book ONLY=slides
book: .conda/installed node_modules/installed
	"$(CONDA)" run --prefix "$(CURDIR)/.conda" python -m booktools.editions $(ONLY)

serve:
	@test -d _build/book || { echo "There is nothing to serve yet. Run: make book"; exit 1; }
	@echo "The book, with links to every edition: http://127.0.0.1:$(PORT)/book/"
	$(PYTHON) -m http.server $(PORT) --bind 127.0.0.1 --directory _build

test-book: book .venv/editions.installed
	$(BIN)/python -m pytest -n 2 --dist load tests/editions

.conda/installed: environment.yml pyproject.toml
	@test -n "$(CONDA)" || { echo "make book needs micromamba, mamba or conda, to get Quarto and KaTeX from conda-forge. None is on the PATH. See docs/editions.md."; exit 1; }
	rm -rf .conda
	"$(CONDA)" env create --yes --quiet --prefix "$(CURDIR)/.conda" --file environment.yml
	touch $@

node_modules/installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node.js 20 or newer, with npm. See docs/setup.md."; exit 1; }
	npm ci --no-audit --no-fund
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed, for example: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/book.installed: $(RECIPE) | $(BIN)/pip
	$(BIN)/pip install $(PINS) -e ".[book]"
	$(BIN)/python -m kpca_lib.datasets
	touch $@

.venv/dev.installed: $(RECIPE) | $(BIN)/pip
	$(BIN)/pip install $(PINS) -e ".[book,dev]"
	$(BIN)/python -m kpca_lib.datasets
	touch $@ .venv/book.installed

.venv/editions.installed: .venv/dev.installed
	$(BIN)/pip install $(PINS) -e ".[editions]"
	touch $@
