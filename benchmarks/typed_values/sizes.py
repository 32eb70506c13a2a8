"""What typed values add to the library, and to a model."""

import re
import tempfile
from pathlib import Path

from soda.data.kinds import Kind
from soda.locales.values.table import language_for
from tools.android import native

_ABI = "arm64-v8a"


def _arm64_bytes(folder: Path, *defines: str) -> dict[str, int]:
    """Of the AAR's library, and of the same core linked for every call of soda.h but the soda_host_ ones."""
    shipped = native.build_library(_ABI, folder, defines)
    header = (native.CORE / "soda.h").read_text(encoding="utf-8")
    calls = re.findall(r"^SODA_API [^(]*\b(soda_(?!host_)\w+)\(", header, re.MULTILINE)
    kept = [f"-Wl,--undefined={call}" for call in calls]
    no_host = native.link_library(_ABI, folder / "libsoda.so", folder / "soda.o", *kept)
    return {"shipped": shipped.stat().st_size, "no_host": no_host.stat().st_size}


def library_bytes() -> dict[str, dict[str, int]]:
    with tempfile.TemporaryDirectory() as folder:
        return {
            "with": _arm64_bytes(Path(folder) / "with"),
            "without": _arm64_bytes(Path(folder) / "without", "SODA_NO_RESOLVE"),
        }


def language_bytes(locale: str) -> int:
    """Of a model that has every kind."""
    return len(language_for(locale, frozenset(Kind)))
