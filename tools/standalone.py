"""Writes the core as two files, soda.c and soda.h, for a project to copy.

Run: python -m tools.standalone FOLDER
"""

import re
import shutil
import sys
from pathlib import Path

CORE = Path(__file__).resolve().parent.parent / "soda" / "core"
_INCLUDE = re.compile(r'^#include "([^"]+)".*\n', re.MULTILINE)
_GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1$", re.MULTILINE)
_DIRECTIVE = re.compile(r"^#(if|endif)", re.MULTILINE)
_HEAD = """/* SoDA's core, generated from soda/core by `make standalone`. Apache License 2.0; see LICENSE and NOTICE. */
#include "soda.h"

"""


def write_pair(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    whole = _expand(CORE / "soda.c", {CORE / "soda.h"})
    (folder / "soda.c").write_text(_HEAD + whole, encoding="utf-8")
    for file in (CORE / "soda.h", CORE.parent.parent / "LICENSE", CORE.parent.parent / "NOTICE"):
        shutil.copy(file, folder)


def _expand(path: Path, present: set[Path]) -> str:
    """The file with its includes in place. `present` has the guarded headers that the compiler has surely seen."""
    source = path.read_text(encoding="utf-8")
    is_guarded = bool(_GUARD.search(source))
    if is_guarded:
        present.add(path)

    def included(line: re.Match[str]) -> str:
        header = (path.parent / line[1]).resolve()
        if header in present:
            return ""
        # What is included under an #if may be left out of a build, so it does not count as seen afterwards.
        directives = _DIRECTIVE.findall(source, 0, line.start())
        is_conditional = directives.count("if") - directives.count("endif") > is_guarded
        return _expand(header, set(present) if is_conditional else present)

    return f"/* ==== {path.relative_to(CORE).as_posix()} ==== */\n{_INCLUDE.sub(included, source)}"


if __name__ == "__main__":
    write_pair(Path(sys.argv[1]))
