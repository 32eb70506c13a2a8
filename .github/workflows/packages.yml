name: Packages

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  swift-linux:
    runs-on: ubuntu-latest
    container: swift:6.0
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -y -qq make python3
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test-swift

  xcode:
    runs-on: macos-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: make test-swift
      - run: xcodebuild build -scheme Soda -destination generic/platform=iOS
      - name: Test on an iPhone's simulator
        run: |
          phones='[.devices[][] | select(.name | startswith("iPhone"))]'
          phone=$(xcrun simctl list devices available --json | jq -r "$phones | last | .udid")
          xcodebuild test -scheme Soda -destination "id=$phone"

  dart:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest] # on Windows, with Microsoft's compiler
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: dart-lang/setup-dart@v1
        with:
          sdk: 3.12.1
      - run: python -m tests.packages.dart # which is `make test-dart`

  flutter:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, desktop: linux, phone: apk}
          - {os: macos-latest, desktop: macos, phone: ios --no-codesign}
          - {os: windows-latest, desktop: windows}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: subosito/flutter-action@v2
      - if: matrix.desktop == 'linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libgtk-3-dev ninja-build xvfb
      - name: Make an app with the plugin
        run: |
          flutter create --empty app
          cd app
          mkdir assets integration_test
          cp ../tests/vectors/model.soda assets
          cp ../tests/packages/flutter_test.dart integration_test
          printf '\n  assets: [assets/model.soda]\n' >>pubspec.yaml
          flutter pub add soda_nlu --path ../packages/dart
          flutter pub add --dev integration_test --sdk flutter
      - run: ${{ matrix.desktop == 'linux' && 'xvfb-run' || '' }} flutter test integration_test -d ${{ matrix.desktop }}
        working-directory: app
      - if: matrix.phone
        run: flutter build ${{ matrix.phone }}
        working-directory: app

  gradle:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # tools/system-packages.txt has Debian 12's names
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: make test-gradle
      - uses: actions/upload-artifact@v4
        with:
          name: maven
          path: build/maven
          if-no-files-found: error

  android-emulator:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Build with Android's plugin, the NDK and R8
        run: ./gradlew :soda:publish :app:assembleRelease
        working-directory: android_demo
      - run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          profile: pixel_6
          script: tests/android/emulator.sh android_demo/app/build/outputs/apk/release/app-release.apk
