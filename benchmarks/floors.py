"""Installs the last commit with the lowest version that setup.cfg allows of each dependency, and uses each install.

python -m benchmarks.floors

It tries the base install, and the server, onnx and tflite extras. Run it on the oldest Python that SoDA supports,
since old releases have no wheels for newer ones.
"""

import configparser
import json
import platform
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.installs import ROOT, build, outcome

RESULT = ROOT / "benchmarks" / "results" / "floors.json"
EXTRAS = ("", "server", "onnx", "tflite")


def lowest_versions(setup_cfg: Path, extra: str) -> list[str]:
    """Such as click==8.2, for the base install and the extra."""
    settings = configparser.ConfigParser()
    settings.read(setup_cfg, encoding="utf-8")
    declared = settings["options"]["install_requires"] + settings["options.extras_require"].get(extra, "")
    pins = []
    for requirement in filter(None, declared.splitlines()):
        floor = re.match(r"([\w.-]+)>=([\w.]+)", requirement)
        if floor is None:
            sys.exit(f"{requirement} has no floor. Write one in setup.cfg, as in name>=1.2.")
        pins.append(f"{floor[1]}=={floor[2]}")
    return pins


def main() -> None:
    installs = {}
    with tempfile.TemporaryDirectory() as folder:
        clone = build(Path(folder), "--wheel")
        wheel = next(clone.glob("dist/*.whl")).as_uri()
        for extra in EXTRAS:
            pins = lowest_versions(clone / "setup.cfg", extra)
            verdict = outcome(sys.executable, wheel, extra, pins)
            installs[extra or "base"] = {"versions": pins, "outcome": verdict}
            print(extra or "base", verdict, *pins, flush=True)
    result = {"python": platform.python_version(), "installs": installs}
    RESULT.write_text(json.dumps(result, indent=1) + "\n", encoding="utf-8")
    sys.exit(any(install["outcome"] != "works" for install in installs.values()))


if __name__ == "__main__":
    main()
