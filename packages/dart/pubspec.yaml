name: soda_nlu
description: Finds the intent and slots of a command on the device, offline, with a small model that you train.
version: 0.2.0
# It compiles the core from the repository around it, so an app depends on it through git or a path.
publish_to: none

environment:
  sdk: ^3.8.0

# No Dart code here needs Flutter, so a plain Dart program can depend on it too.
flutter:
  plugin:
    platforms:
      android:
        ffiPlugin: true
      ios:
        ffiPlugin: true
        sharedDarwinSource: true
      linux:
        ffiPlugin: true
      macos:
        ffiPlugin: true
        sharedDarwinSource: true
      windows:
        ffiPlugin: true
