"""Makes the encoders that SoDA ships, with `soda pretrain`, from the public corpus and the sentences beside this file.

python -m tools.encoders [NAME]...    such as en-base; by default, all. It goes on where it was stopped.

de-unseen is not shipped. It never sees MASSIVE, so that benchmarks can show what an encoder gives in a new field.
"""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import WORK
from soda.locales.encoders import encoder_path
from tools.encoders.public_corpus import write_public_sources
from tools.encoders.written_corpus import write_written_sources

FOLDER = WORK / "encoders"
UNSEEN = "de-unseen"


class Recipe(NamedTuple):
    language: str
    preset: str
    settings: tuple[str, ...]


# A small model keeps the codes of few words, so its encoder must often do without one.
RECIPES = {
    "en-base": Recipe("en", "base", ("epochs=7",)),
    "en-large": Recipe("en", "large", ("epochs=6", "learning_rate=5e-3")),
    "en-small": Recipe("en", "small", ("epochs=3", "learning_rate=1e-2", "word_dropout=0.04")),
    "en-tiny": Recipe("en", "tiny", ("epochs=3", "learning_rate=1.2e-2", "word_dropout=0.1")),
    **{f"{language}-base": Recipe(language, "base", ("epochs=8", "batch_size=128")) for language in ("de", "es", "fr")},
    **{f"{language}-base": Recipe(language, "base", ("epochs=7", "batch_size=128")) for language in ("zh", "ja")},
    UNSEEN: Recipe("de", "base", ("epochs=8", "batch_size=128")),
}


def path_of(name: str) -> Path:
    recipe = RECIPES[name]
    return FOLDER / f"{name}.encoder" if name == UNSEEN else encoder_path(recipe.language, recipe.preset)


def make(name: str) -> None:
    recipe = RECIPES[name]
    corpus = FOLDER / "corpus" / recipe.language
    if not (corpus / "moods.jsonl").exists():
        write_public_sources(recipe.language, corpus)
        write_written_sources(recipe.language, corpus)
    files = [file for file in sorted(corpus.iterdir()) if name != UNSEEN or file.stem != "massive"]
    options = ["--locale", recipe.language, "--preset", recipe.preset, "--cache", FOLDER / "cache", "--resume"]
    options += [f"--set={each}" for each in recipe.settings]
    subprocess.run([sys.executable, "-m", "soda", "pretrain", *files, "-o", path_of(name), *options], check=True)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(RECIPES):
        sys.exit(f"There is no {', '.join(unknown)}. The names are: {', '.join(RECIPES)}")
    for name in sys.argv[1:] or RECIPES:
        make(name)
