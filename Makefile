# `make up` and `make test` need only Python 3.11+ and make. ARGS goes to the command.
VENV := .venv
BIN := $(VENV)/bin
TORCH := 2.13.0
UV := $(BIN)/uv
PYTHON ?= $(shell for name in python3 python3.11 python3.12 python3.13 python3.14 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
# Where Python may not cache bytecode, every service would compile its imports at every start.
INSTALL = $(UV) pip install --quiet --python $(BIN)/python $(if $(PYTHONDONTWRITEBYTECODE),--compile-bytecode)
EXPORT := $(UV) export --quiet --no-hashes --no-header --no-annotate --no-emit-project
HAS_CHROMIUM := command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null

.PHONY: up test lint pins bench browser chromium programs

up: $(VENV)/.game
	@exec $(BIN)/ttw up $(ARGS)

# The tests may cache bytecode, so that only what they import is compiled.
test: export PYTHONDONTWRITEBYTECODE :=
test:
	@$(MAKE) --no-print-directory --jobs 3 browser lint $(VENV)/.torch
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

bench: $(VENV)/.tools programs
	@$(INSTALL) --constraints requirements-test.txt --group bench
	$(BIN)/python -m bench $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# torch is left out with all that it needs, because uv would pin its CUDA build.
pins: | $(UV)
	$(EXPORT) --no-dev --output-file requirements.txt
	$(EXPORT) --all-extras --prune torch --output-file requirements-test.txt

browser: chromium $(VENV)/.tools
	@$(HAS_CHROMIUM) || $(BIN)/playwright install chromium

# After programs, because only one apt-get can run at a time.
chromium: programs
	@if $(HAS_CHROMIUM); then true; \
	elif [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium-headless-shell >/dev/null; fi

# The cluster test builds its hosts with ip, and the compose file's health checks call wget.
programs:
	@if command -v ip >/dev/null && command -v wget >/dev/null; then true; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y iproute2 wget >/dev/null; \
	else echo "The cluster and compose tests need iproute2 and wget, and will fail without them" >&2; fi

$(UV):
	@test -n "$(PYTHON)" || { echo "Python 3.11 or newer is needed; name it with make PYTHON=PATH" >&2; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet 'uv>=0.13,<0.14'

$(VENV)/.game: pyproject.toml requirements.txt | $(UV)
	@echo "Installing the game into $(VENV)"
	@$(INSTALL) --requirements requirements.txt --editable .
	@$(BIN)/python -m compileall -q libs services
	@touch $@

$(VENV)/.tools: $(VENV)/.game requirements-test.txt
	@echo "Installing the test tools into $(VENV)"
	@$(INSTALL) --no-deps --requirements requirements-test.txt
	@$(INSTALL) --group dev
	@touch $@

# By pip, which honours a configured index or folder that holds the CPU build.
$(VENV)/.torch: $(VENV)/.tools
	$(BIN)/python -m pip install --quiet --no-compile 'torch==$(TORCH)'
	@touch $@
