"""How native libraries lie in memory and in an APK. A phone with 16 KB pages needs both to be multiples of that."""

import re
import struct
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from tools.android.programs import run


def segment_alignment(library: Path) -> int:
    """The smallest of the segments that are loaded."""
    headers = run("llvm-readelf-19", "--program-headers", library)
    return min(int(alignment, 16) for alignment in re.findall(r"^ +LOAD .* (0x\w+)$", headers, re.MULTILINE))


def stored_offsets(apk: Path) -> dict[str, int]:
    """Where the bytes of each uncompressed file start."""
    whole, offsets = apk.read_bytes(), {}
    with ZipFile(apk) as archive:
        for entry in archive.infolist():
            if entry.compress_type == ZIP_STORED:
                name_size, extra_size = struct.unpack_from("<2H", whole, entry.header_offset + 26)
                offsets[entry.filename] = entry.header_offset + 30 + name_size + extra_size
    return offsets
