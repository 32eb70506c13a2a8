name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # tools/system-packages.txt has Debian 12's names
    timeout-minutes: 60
    env:
      SODA_DATA: /tmp/data
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make .venv/dev.installed
      # The data is on others' servers. If a file is missing, the tests on public data are skipped, and the rest run.
      - run: |
          .venv/bin/python -m tools.download_data -o "$SODA_DATA" || {
            echo "::warning::A download failed, so the tests on public data are skipped."
            rm -rf "$SODA_DATA"
          }
      - run: .ci/run

  web:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test-web npm
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: build/soda-nlu-*.tgz
          if-no-files-found: error

  android:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: make apk
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: |
            build/android/*.aar
            build/android/*.apk
          if-no-files-found: error
      # The wheels carry the programs of `soda bench --adb`, which this job has the compilers for.
      - run: .venv/bin/python -m tools.phone_programs
      - uses: actions/upload-artifact@v4
        with:
          name: phone-programs
          path: soda/core/programs/bench-*
          if-no-files-found: error

  wheels:
    needs: android
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: phone-programs
          path: soda/core/programs
      - run: pipx run cibuildwheel --output-dir dist
      - if: matrix.os == 'ubuntu-latest'
        run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist/*
