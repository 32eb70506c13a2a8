"""The model-written part of the encoders' corpus: commands to made-up apps, and sentences that ask for no action.

Each sentence with slots is also written with other values, so that an encoder learns slots from their surroundings.
"""

from dataclasses import replace
from pathlib import Path
from random import Random

from soda.data.dataset import Dataset
from soda.data.example import Example, Span
from soda.data.reading import read_dataset
from soda.data.writing import write_dataset
from soda.features.tokens import tokenize
from soda.training.augmentation.values import ValueSwapper
from tools.encoders.benchmark_sentences import is_in_a_benchmark

SENTENCES = Path(__file__).parent / "sentences"
_VARIATIONS = 3  # of a sentence with slots
_REPEATS = 2  # of any sentence, as these are few beside the public ones
_MOOD_REPEATS = 3
_JOINED = 2000
_JOINS = [
    " and ",
    " and ",
    " and then ",
    ", then ",
    " then ",
    ", ",
    " and also ",
    ". Also ",
    ", after that ",
    " plus ",
    " ",
]


def write_written_sources(language: str, folder: Path) -> None:
    moods = read_dataset([SENTENCES / "moods" / f"{language}.md"]).unsplit
    # Only the marked words are known here. The other slots of these sentences are not labelled.
    _write([replace(each, slots=()) for each in moods] * _MOOD_REPEATS, folder / "moods.jsonl")
    if language == "en":
        _write_apps(folder)


def _write_apps(folder: Path) -> None:
    everything = read_dataset([SENTENCES / "apps"])
    swapper, rng = ValueSwapper(everything.unsplit, everything.values, {}), Random(0)
    for file in sorted((SENTENCES / "apps").glob("apps-*.md")):
        written = read_dataset([file]).unsplit
        varied = [swapper.swap(each, 0.7, rng) for each in written * _VARIATIONS if each.slots]
        _write(written * _REPEATS + varied, folder / f"{file.stem}.jsonl")
    commands = [each for each in everything.unsplit if 2 < len(each.text.split()) < 10]
    single = [replace(each, intent="one") for each in rng.choices(commands, k=_JOINED // 2)]
    joined = [_joined(rng.sample(commands, 2), rng) for _ in range(_JOINED)]
    _write(single + joined, folder / "joined.jsonl")


def _write(examples: list[Example], path: Path) -> None:
    write_dataset(Dataset(unsplit=[each for each in examples if not is_in_a_benchmark(each.text)]), path)


def _joined(commands: list[Example], rng: Random) -> Example:
    """The two in one sentence, with the first word of the second marked unless it is in a slot."""
    first, second = commands
    start = first.text + rng.choice(_JOINS)
    slots = [replace(span, start=span.start + len(start), end=span.end + len(start)) for span in second.slots]
    opening = tokenize(second.text)[0]
    if not second.slots or second.slots[0].start >= opening.end:
        slots.insert(0, Span("next_command", len(start) + opening.start, len(start) + opening.end))
    return Example(start + second.text, "several", (*first.slots, *slots))
