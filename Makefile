PYTHON ?= python3
BIN := .venv/bin
# pyproject.toml's [tool.uv] makes this rebuild the editable install whenever the source changes.
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraints constraints.txt --build-constraints constraints.txt
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# $(call system,DEBIAN PACKAGES,HOMEBREW PACKAGES)
system = if command -v apt-get >/dev/null; then \
	  $(SUDO) apt-get update -qq && \
	  $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $(1); \
	elif command -v brew >/dev/null; then brew install $(2); \
	else echo "Install your system's equivalent of these Debian packages, then run make again: $(1)" >&2; exit 1; fi

.PHONY: setup film voice test-setup test sweep bench gallery constraints libraries
.NOTPARALLEL:

setup: libraries $(BIN)/uv
	$(INSTALL) --editable .

film: setup
	$(BIN)/fitreel render

voice: setup
	$(INSTALL) --editable ".[voice]"

test-setup: setup
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || \
	  test -d "/Applications/Google Chrome.app" || { $(call system,chromium,--cask google-chrome); }
	@fc-list :lang=ja 2>/dev/null | grep -q . || { $(call system,fontconfig fonts-noto-cjk fonts-dejavu-core,--cask font-noto-sans-cjk); }
	$(INSTALL) --editable ".[voice,parquet]" --group test

test: test-setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --package fitreel
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses logical

sweep: test-setup
	$(BIN)/pytest --numprocesses logical -m sweep

bench: setup
	@command -v ffmpeg >/dev/null || { $(call system,ffmpeg,ffmpeg); }
	$(INSTALL) --group bench
	$(BIN)/python bench/run.py

gallery: setup
	$(BIN)/python docs/gallery.py

# Keeps the pins that still fit pyproject.toml; `make constraints PINS=--upgrade` moves them all.
constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate $(PINS) \
	  pyproject.toml --all-extras --group setup --group test --group bench --output-file constraints.txt

# pycairo and ManimPango are compiled against these when they are installed. macOS has its own emoji.
libraries:
	@pkg-config --exists pangocairo 2>/dev/null || \
	  { $(call system,build-essential pkg-config libcairo2-dev libpango1.0-dev,pkgconf cairo pango); }
	@! command -v apt-get >/dev/null || fc-list :charset=1f366 2>/dev/null | grep -q . || \
	  { $(call system,fontconfig fonts-noto-color-emoji,); }

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip, os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null || \
	  { $(call system,python3-venv python3-dev,python); }
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt uv
