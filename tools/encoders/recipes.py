"""How each encoder is pretrained, and where it goes."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import WORK
from soda.locales.encoders import encoder_path

FOLDER = WORK / "encoders"
UNSEEN = "de-unseen"


class Recipe(NamedTuple):
    language: str
    preset: str
    settings: tuple[str, ...]


# A small model keeps the codes of few words, so its encoder must often do without one.
RECIPES = {
    "en-base": Recipe("en", "base", ("epochs=7",)),
    "en-large": Recipe("en", "large", ("epochs=5", "learning_rate=5e-3")),
    "en-small": Recipe("en", "small", ("epochs=3", "learning_rate=1e-2", "word_dropout=0.04")),
    "en-tiny": Recipe("en", "tiny", ("epochs=3", "learning_rate=1.2e-2", "word_dropout=0.1")),
    "de-base": Recipe("de", "base", ("epochs=8", "batch_size=128")),
    **{f"{language}-base": Recipe(language, "base", ("epochs=6", "batch_size=128")) for language in ("es", "fr")},
    **{f"{language}-base": Recipe(language, "base", ("epochs=5", "batch_size=128")) for language in ("zh", "ja")},
    UNSEEN: Recipe("de", "base", ("epochs=6", "batch_size=128")),
}


def path_of(name: str) -> Path:
    recipe = RECIPES[name]
    return FOLDER / f"{name}.encoder" if name == UNSEEN else encoder_path(recipe.language, recipe.preset)
