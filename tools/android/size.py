"""What the library adds to an app that has only .soda models."""

from pathlib import Path

from tools.android import java
from tools.android.build import Library


def gained_bytes(library: Library, folder: Path) -> dict[str, int]:
    """For each ABI: its native library and all of the dex, neither compressed nor shrunk."""
    code = java.proguard([library.classes], folder / "library.jar", ["-dontshrink", "-dontobfuscate"], library.litert)
    dex = java.dex(code).stat().st_size
    return {abi: dex + path.stat().st_size for abi, path in library.libraries.items()}
