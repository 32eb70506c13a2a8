"""Makes the encoders that SoDA ships, with `soda pretrain`, from the public corpus and the sentences beside this file.

python -m tools.encoders [NAME]...    such as en-base; by default, all. It goes on where it was stopped.

de-unseen is not shipped. It never sees MASSIVE, so that benchmarks can show what an encoder gives in a new field.
"""

import subprocess
import sys

from tools.encoders.guards import renew_guard
from tools.encoders.public_corpus import write_public_sources
from tools.encoders.recipes import FOLDER, RECIPES, UNSEEN, path_of
from tools.encoders.written_corpus import write_written_sources


def make(name: str) -> None:
    recipe = RECIPES[name]
    corpus = FOLDER / "corpus" / recipe.language
    if not (corpus / "moods.jsonl").exists():
        write_public_sources(recipe.language, corpus)
        write_written_sources(recipe.language, corpus)
    files = [file for file in sorted(corpus.iterdir()) if name != UNSEEN or file.stem != "massive"]
    options = ["--locale", recipe.language, "--preset", recipe.preset, "--cache", FOLDER / "cache", "--resume"]
    options += [f"--set={each}" for each in (*recipe.settings, "guard_steps=0")]
    subprocess.run([sys.executable, "-m", "soda", "pretrain", *files, "-o", path_of(name), *options], check=True)
    if name != UNSEEN:
        renew_guard(name)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(RECIPES):
        sys.exit(f"There is no {', '.join(unknown)}. The names are: {', '.join(RECIPES)}")
    for name in sys.argv[1:] or RECIPES:
        make(name)
