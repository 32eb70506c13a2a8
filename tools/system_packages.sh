#!/bin/sh
# Installs the missing packages of system-packages.txt when run as root. Otherwise it names them.
set -eu
wanted=$(grep -v '^#' "$(dirname "$0")/system-packages.txt")
if ! command -v dpkg-query >/dev/null; then
  echo "Some tests need your system's equivalents of these Debian packages:" $wanted >&2
  exit 0
fi
missing=
for package in $wanted; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
if [ -z "$missing" ]; then
  exit 0
elif [ "$(id -u)" = 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
else
  echo "The tests need some system packages. Run: sudo apt-get install --no-install-recommends$missing" >&2
  exit 1
fi
