"""Rebuilds the files of export/web that are stale. Given a folder, it also packs the npm package there.

python -m tools.web [FOLDER]
"""

import sys
from pathlib import Path

from tools.web import committed, package
from tools.web.programs import ROOT, BuildError


def main(folder: str | None = None) -> None:
    for file in committed.refresh():
        print(f"{file.relative_to(ROOT)} was built anew. Commit its folder.")
    if folder:
        tarball = package.pack(Path(folder))
        print(tarball)
        for name, size in package.gzipped_sizes(tarball).items():
            print(f"  {name:10} {size / 1000:5.1f} KB gzipped")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BuildError as error:
        sys.exit(str(error))
