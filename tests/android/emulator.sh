#!/bin/sh
# emulator.sh APK: installs the demo on the one device that adb sees, types a command, and looks for its call.
set -eu

screen() {
  adb shell uiautomator dump /data/local/tmp/screen.xml >/dev/null
  adb shell cat /data/local/tmp/screen.xml
}

# Gives the screen once it shows the text.
await() {
  for _ in 1 2 3 4 5 6 7 8 9 10; do
    if screen | grep -F "$1"; then return; fi
    sleep 2
  done
  echo "The screen never showed: $1" >&2
  adb logcat -d -b crash >&2
  return 1
}

adb install -r "$1"
adb shell am start -W -n soda.nlu.demo/.ParseActivity
shown=$(await "model.soda")
corner=$(echo "$shown" | sed -E 's/.*id\/sentence"[^>]*bounds="\[([0-9]+),([0-9]+)\].*/\1 \2/')
adb shell input tap $((${corner% *} + 20)) $((${corner#* } + 20))
adb shell input text "set%sa%stimer%sfor%sten%sminutes"
await "set_timer(duration: 600)" >/dev/null
echo "The demo parsed on the device."
