# Needs Python 3.11 or later, make and OpenSSH. Everything else is installed into .tools and .venv.

PYTHON ?= python3
CORES ?= 8
SIGNERS ?= $(or $(XDG_CONFIG_HOME),$(HOME)/.config)/orbitcert/signers
BUNDLE ?= results/paper
UV := .tools/bin/uv

.PHONY: all verify search test lint setup
.DELETE_ON_ERROR:

# Prove, check and sign every instance in config.yaml.
all: setup
	.venv/bin/snakemake --quiet rules host --cores $(CORES) $(ARGS)

verify: setup
	.venv/bin/orbitcert verify "$(BUNDLE)" --signers "$(SIGNERS)"

search: setup .venv/.extras
	.venv/bin/orbitcert search --cores $(CORES) $(ARGS)

test: setup .venv/.extras
	.venv/bin/pytest -n auto $(ARGS)

lint: setup .venv/.extras
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/snakemake --lint

# Every job is a process, so its bytecode is made once. Hashes, unlike dates, notice every edit.
setup: .venv/.installed
	@.venv/bin/python -m compileall -q -f --invalidation-mode checked-hash src

.venv/.installed: pyproject.toml uv.lock | $(UV)
	$(UV) sync --locked --inexact --no-dev
	@touch $@

.venv/.extras: .venv/.installed
	$(UV) sync --locked --inexact --extra search
	@touch $@

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv==0.14.0
