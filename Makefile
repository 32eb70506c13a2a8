PYTHON ?= python3
BIN := .venv/bin
SODA := $(BIN)/soda
DEMO := build/demo
CORE := $(shell find soda/core -name '*.[ch]')
ALL_C := $(shell find soda android_demo/soda/src benchmarks examples tests tools -name '*.[ch]')

.PHONY: demo standalone aar apk test lint system-packages clean

demo: .venv/train.installed
	$(SODA) train sample --preset small -o $(DEMO)
	$(SODA) export $(DEMO)
	$(SODA) parse $(DEMO)/model.soda "turn off the kitchen lights" "set a timer for an hour and a half" "what is for lunch"
	$(SODA) eval $(DEMO)/model.soda sample
	$(SODA) bench $(DEMO)/model.soda $(DEMO)/model.tflite $(DEMO)/model.onnx --data sample

standalone:
	$(PYTHON) -m tools.standalone build/standalone

aar: system-packages .venv/tflite.installed
	$(BIN)/python -m tools.android

apk: system-packages .venv/train.installed $(DEMO)/model.tflite
	$(BIN)/python -m tools.android $(DEMO)

$(DEMO)/model.tflite: $(wildcard soda/sample/data/*) | .venv/train.installed
	$(SODA) train sample --preset small -o $(DEMO)
	$(SODA) export $(DEMO) --native --tflite

test: system-packages lint
	$(BIN)/pytest

lint: .venv/dev.installed | soda/export
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/clang-format --dry-run --Werror $(ALL_C)
	$(BIN)/mypy
	$(BIN)/lint-imports

system-packages:
	@sh tools/system_packages.sh

# An editable install with the extra %. It also compiles the C core, so it is redone when that changes.
.venv/%.installed: setup.cfg setup.py $(CORE) | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --reinstall-package soda-nlu --editable '.[$*]'
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

# mypy and import-linter do not follow setup.cfg's package_dir.
soda/export:
	ln -s ../export $@

clean:
	rm -rf .venv build soda/export soda/core/*.so *.egg-info
