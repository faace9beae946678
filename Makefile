# The front door. Each target sets up what it needs.
#   make        bin/rcpsim, the embedded engine, and the INET model if OMNeT++ and INET are found
#   make demo   RCP against Linux's CUBIC and BBR, where it wins and where it loses, with a report
#   make test   the tests             make test-long   those that take long
#   make lint   the linters            make format   rewrites the sources
#   make install [PREFIX=~/.local]   the INET model, for other OMNeT++ projects
#   make wheel  a wheel in dist/ that needs no compiler     make bench   measures speed
#   make claims rewrites the ledger     make manual   rewrites the results that the manual quotes
#   make parameters   rewrites the files that follow from NED and R
#   make inet OMNETPP_ROOT=... INET_ROOT=...   remembers the two folders, and builds the model

PYTHON ?= python3
MODE ?= release
PREFIX ?= $(HOME)/.local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

VENV := .venv/bin
LOCATIONS := $(PYTHON) src/rcpsim/locations.py
CPP_SOURCES = $(shell find src tests \( -name '*.cc' -o -name '*.cpp' -o -name '*.h' \) ! -name '*_m.*')
MAKEFLAGS += --no-print-directory

.PHONY: all engine model inet install wheel demo test test-long test-tools bench claims manual parameters lint format setup-r clean
# Each step is parallel in itself, and two must not set up at once.
.NOTPARALLEL:

all: bin/rcpsim engine model

bin/rcpsim: .venv/installed
	@mkdir -p bin && ln -sf ../$(VENV)/rcpsim $@

.venv/installed: pyproject.toml
	@scripts/setup.sh python "$(PYTHON)"
	@touch $@

.venv/installed-dev: .venv/installed
	@echo "Installing the Python test and lint tools into .venv"
	@$(VENV)/pip install --quiet --disable-pip-version-check -e '.[test,lint]'
	@touch $@

engine: .venv/installed
	@scripts/setup.sh json
	@scripts/build-engine.sh $(JOBS) rcpsim-engine

model:
	@scripts/build-model.sh "$(PYTHON)" $(MODE) $(JOBS)

inet: .venv/installed
ifneq ($(and $(OMNETPP_ROOT),$(INET_ROOT)),)
	@$(LOCATIONS) remember "$(OMNETPP_ROOT)" "$(INET_ROOT)"
endif
	@test -n "$$($(LOCATIONS) find)" || { $(LOCATIONS) why-not; exit 2; }
	@$(MAKE) all

install: model
	@scripts/install-model.sh "$(DESTDIR)$(PREFIX)"

wheel: bin/rcpsim engine
	@scripts/setup.sh wheel
	@bin/rcpsim lab --out build/lab.html >/dev/null
	@scripts/build-wheel.sh $(JOBS)

setup-r: .venv/installed
	@scripts/setup.sh r

HEADLINE_RIVALS := ($$protocol == "rcp" || $$protocol == "linux-cubic" || $$protocol == "bbr")

demo: all setup-r
	@bin/rcpsim run simulations/demos/tour.ini -c Headline --out results/demo/Headline
	@bin/rcpsim run simulations/demos/tour.ini -c SmallBuffers --out results/demo/SmallBuffers
	@bin/rcpsim run simulations/today/contest.ini -c Incast -r '$(HEADLINE_RIVALS)' --out results/demo/Incast
	@bin/rcpsim run simulations/today/contest.ini -c VaryingLink -r '$(HEADLINE_RIVALS) && $$queue == "own"' \
		--out results/demo/VaryingLink
	@bin/rcpsim run simulations/demos/tour.ini -c JoinAndLeave --out results/demo/JoinAndLeave
	@if [ -n "$$($(LOCATIONS) find)" ]; then \
		bin/rcpsim run simulations/demos/tour.ini -c JoinAndLeave --engine inet --out results/demo/JoinAndLeave-inet; fi
	@bin/rcpsim report results/demo

test: test-tools
	@$(VENV)/pytest -q -n $(JOBS) -m 'not long' $(PYTEST_FLAGS)

test-long: test-tools
	@scripts/setup.sh clang
	@scripts/setup.sh pythons
	@$(VENV)/pytest -q -n $(JOBS) -m long $(PYTEST_FLAGS)

test-tools: .venv/installed-dev
	@scripts/setup.sh ccache
	@$(MAKE) all
	@scripts/setup.sh r-dev
	@scripts/setup.sh cpp-test
	@scripts/setup.sh browser
	@bin/rcpsim lab --out build/lab.html >/dev/null
	@scripts/setup.sh ns2
	@scripts/setup.sh slurm
	@scripts/setup.sh display "$(PYTHON)"
	@scripts/build-engine.sh $(JOBS) rcpsim-tests

bench: all
	@scripts/build-engine.sh $(JOBS) rcpsim-router-cost
	@scripts/setup.sh bench
	@build/rcpsim-router-cost
	@$(VENV)/python tests/bench/speed.py $(BENCH_FLAGS)

LEDGER_FIGURES := docs/evidence/figures/claims

claims: all setup-r
	@bin/rcpsim claims --scale full --out results/claims-full
	@rm -rf $(LEDGER_FIGURES)
	@mkdir -p $(LEDGER_FIGURES) && cp results/claims-full/figures/claims/*.png $(LEDGER_FIGURES) && rm $(LEDGER_FIGURES)/*-1col.png
	@cp results/claims-full/claims.md docs/evidence/

manual: all setup-r .venv/installed-dev
	@scripts/setup.sh ns2
	@$(VENV)/python scripts/manual/fill.py

parameters: .venv/installed
	@scripts/setup.sh r-docs
	@PYTHONUTF8=1 $(VENV)/python scripts/parameters.py > docs/reference/parameters.md
	@$(VENV)/python scripts/protocols.py > analysis/inst/protocols.csv
	@PYTHONUTF8=1 $(VENV)/python scripts/words.py > analysis/inst/words.csv
	@$(VENV)/python scripts/stable_gains.py > src/rcpsim/scenario/stable_gains.csv
	@. scripts/tools.sh && "$$RSCRIPT" --vanilla -e 'roxygen2::roxygenise("analysis", "rd")'

lint: all .venv/installed-dev
	@scripts/setup.sh r-dev
	@scripts/setup.sh cpp-test
	@scripts/setup.sh cpp-lint
	@scripts/setup.sh node
	@scripts/build-engine.sh $(JOBS) rcpsim-tests
	@scripts/lint.sh "$(PYTHON)" $(JOBS) $(CPP_SOURCES)

format: .venv/installed-dev
	@scripts/setup.sh cpp-lint
	@scripts/setup.sh node
	@. scripts/tools.sh && clang-format -i $(CPP_SOURCES) && npm run --silent format
	@$(VENV)/ruff format --quiet && $(VENV)/ruff check --quiet --fix

clean:
	rm -rf build dist out src/Makefile src/librcpsim* $(shell find src -name '*_m.cc' -o -name '*_m.h')
