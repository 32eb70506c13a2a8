"""Names the hardware that a figure was measured on."""

import platform
import re
from pathlib import Path


def processor() -> str:
    described = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", described.read_text()) if described.exists() else None
    return named[1] if named else platform.processor() or platform.machine()
