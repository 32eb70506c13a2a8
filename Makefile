PYTHON ?= python3
BIN := .venv/bin
SODA := $(BIN)/soda
DEMO := build/demo
CORE := $(shell find soda/core -name '*.[ch]')
ALL_C := $(shell find soda android_demo/soda/src benchmarks examples packages/dart packages/swift tests tools -name '*.[ch]')
GRADLE := $(or $(shell command -v gradle),android_demo/gradlew)

.PHONY: demo standalone aar apk test lint system-packages clean
.PHONY: maven test-dart test-gradle test-swift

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

maven: aar
	$(GRADLE) --project-dir android_demo/jvm publish -Paar=$(abspath build/android/soda.aar)

apk: system-packages .venv/train.installed $(DEMO)/model.tflite
	$(BIN)/python -m tools.android $(DEMO)

$(DEMO)/model.tflite: $(wildcard soda/sample/data/*) | .venv/train.installed
	$(SODA) train sample --preset small -o $(DEMO)
	$(SODA) export $(DEMO) --native --tflite

test: system-packages lint
	$(BIN)/pytest

# Each of these three needs a large toolchain on PATH, and so is no part of `make test`.
test-swift:
	$(PYTHON) -m tests.packages.swift

test-dart:
	$(PYTHON) -m tests.packages.dart

test-gradle: system-packages .venv/dev.installed
	$(BIN)/pytest tests/android/gradle.py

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
