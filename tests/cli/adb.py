"""Stands in for adb, with the commands that its help describes. The phone is the folder $PHONE, and runs under qemu.

$PHONE/devices is what `adb devices` lists. $PHONE/bin has the phone's own programs.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

PHONE = Path(os.environ["PHONE"])


def local(text):
    return text.replace("/data/local/tmp", str(PHONE / "tmp"))


def main(arguments):
    devices = (PHONE / "devices").read_text()
    if arguments == ["devices"]:
        print("* daemon not running; starting now at tcp:5037\n* daemon started successfully", file=sys.stderr)
        print(f"List of devices attached\n{devices}")
        return 0
    option, serial, command, *rest = arguments
    if option != "-s" or f"{serial}\tdevice\n" not in devices:
        sys.exit(f"adb: device '{serial}' not found")
    if command == "push":
        for source in rest[:-1]:
            shutil.copy(source, local(rest[-1]))
        return 0
    assert command == "shell"
    # As adb does, this joins the words with spaces and quotes none.
    line = re.sub(r"(?<= )\./", f"{os.environ['EMULATOR']} ./", local(" ".join(rest)))
    return subprocess.run(["sh", "-c", line], env={"PATH": f"{PHONE / 'bin'}:{os.defpath}"}).returncode


sys.exit(main(sys.argv[1:]))
