"""The processor that a figure was measured on, and the time that it spent."""

import platform
import re
import resource
from pathlib import Path


def processor() -> str:
    described = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", described.read_text()) if described.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def childrens_seconds() -> float:
    """The processor time of all the subprocesses that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
