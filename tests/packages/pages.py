"""Runs a page's example as a user's program would, with the package taken from a git repository.

This folder needs only Python's own library, so that a machine with Xcode or Dart needs nothing else.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
MODEL = ROOT / "tests" / "vectors" / "model.soda"
VERSION = "0.2.0"
RELEASE_2 = ROOT / "tests" / "released" / "release-2"
RELEASED_MODELS = [RELEASE_2 / "models" / name / "model.soda" for name in ("functions", "german")]


def run(program, *arguments, **settings):
    if not (found := shutil.which(program)):
        sys.exit(f"{program} is not on PATH.")
    print("$", program, *arguments, flush=True)
    done = subprocess.run([found, *map(str, arguments)], encoding="utf-8", **settings)
    if done.returncode:
        sys.exit(f"{done.stdout or ''}{program} failed with status {done.returncode}.")
    return done.stdout


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.M | re.S)


def check_prints(code, *command, **settings):
    """Each print in the code has a comment with what it shows."""
    shown = re.findall(r"^ *print\(.*\);? +// (.*)", code, re.M)
    printed = run(*command, stdout=subprocess.PIPE, **settings).splitlines()
    if not shown or printed != shown:
        sys.exit(f"The page shows {shown}, but its example prints {printed}.")
    print(f"The page's example prints the {len(shown)} lines that it shows.")


def check_prints_as_released(*command, **settings):
    """The command runs a program that was written against release 2."""
    printed = run(*command, *RELEASED_MODELS, stdout=subprocess.PIPE, **settings)
    if printed != (RELEASE_2 / "bindings.txt").read_text(encoding="utf-8"):
        sys.exit(f"Release 2's program no longer prints its bindings.txt, but:\n{printed}")
    print("Release 2's program prints what it did.")


def tagged_copy(folder, *paths):
    """Gives the URL of a repository with the core and these paths, as they are now and not as last committed."""
    listed = run("git", "ls-files", "-co", "--exclude-standard", "soda/core", *paths, cwd=ROOT, stdout=subprocess.PIPE)
    for name in listed.splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"], ["tag", f"v{VERSION}"]):
        run("git", *author, *command, cwd=folder)
    return folder.as_uri()
