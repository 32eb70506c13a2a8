PYTHON ?= python3
BIN := .venv/bin
SODA := $(BIN)/soda
DEMO := build/demo
CORE := $(shell find soda/core -name '*.[ch]')
ALL_C := $(shell find soda android_demo/soda/src benchmarks examples packages/dart packages/swift packages/web/src tests tools -name '*.[ch]')
GRADLE := $(or $(shell command -v gradle),android_demo/gradlew)

.PHONY: demo standalone aar apk test lint system-packages clean
.PHONY: maven test-dart test-gradle test-swift
.PHONY: npm test-web web-files web-packages

demo: .venv/train.installed
	$(SODA) train sample --preset small -o $(DEMO)
	$(SODA) export $(DEMO)
	$(SODA) parse $(DEMO)/model.soda "turn off the kitchen lights" "set a timer for an hour and a half" "what is for lunch"
	$(SODA) eval $(DEMO)/model.soda sample
	$(SODA) bench $(DEMO)/model.soda $(DEMO)/model.tflite $(DEMO)/model.onnx --data sample
	$(SODA) export $(DEMO) --web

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

npm: web-packages
	$(PYTHON) -m tools.web build

# export/web is committed, so that `pip install` needs no clang or Node. Run this after a change to the core or the page.
web-files: system-packages web-packages
	$(PYTHON) -m tools.web

test: system-packages lint
	$(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist loadgroup

# Each of these three needs a large toolchain on PATH, and so is no part of `make test`.
test-swift:
	$(PYTHON) -m tests.packages.swift

test-dart:
	$(PYTHON) -m tests.packages.dart

test-gradle: system-packages .venv/dev.installed
	$(BIN)/pytest tests/android/gradle.py

test-web: system-packages web-packages .venv/dev.installed
	$(BIN)/pytest tests/web -o python_files='test_*.py slow_*.py'
	$(BIN)/python -m benchmarks.web --check

lint: .venv/dev.installed web-packages | soda/export
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/clang-format --dry-run --Werror $(ALL_C)
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent --prefix packages/web lint

system-packages:
	@sh tools/system_packages.sh

web-packages: packages/web/node_modules/.installed

packages/web/node_modules/.installed: packages/web/package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node 20.19 or later, with npm." >&2; exit 1; }
	npm ci --silent --no-audit --no-fund --ignore-scripts --prefix packages/web
	@touch $@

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
	rm -rf .venv build soda/export soda/core/*.so *.egg-info packages/web/node_modules
