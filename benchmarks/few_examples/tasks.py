"""The sentences of each few-example benchmark, by its name, such as banking77-10 or massive-de."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from benchmarks.corpora import DATA, sentences_of
from soda.data.example import Example
from soda.data.reading import read_dataset

LOCALES = {"de": "de-DE", "es": "es-ES", "fr": "fr-FR", "zh": "zh-CN", "ja": "ja-JP"}
_CALIBRATING = 300  # sentences


class Task(NamedTuple):
    train: list[Example]
    # These only set the temperatures and the threshold, and so save the time of cross-validation.
    valid: list[Example] | None
    test: list[Example]
    unrelated: list[Example] | None = None
    locale: str | None = None


@cache
def task(name: str) -> Task:
    data, _, detail = name.partition("-")
    if data == "massive":
        return _massive(LOCALES[detail])
    if data == "snips":
        train = first_of_each_intent(sentences_of("snips", "train"), int(detail))
        return Task(train, _some(sentences_of("snips", "valid")), sentences_of("snips"))
    if data == "restaurants8k":
        train = _read(f"{data}/train_{detail}")
        spare = [each for each in _read(f"{data}/train") if each not in train]
        return Task(train, _some(spare), _read(f"{data}/test"))
    if data == "sofmattress":
        return Task(_read("hint3_sofmattress/train"), None, _read("hint3_sofmattress/test"))
    train = first_of_each_intent(_read(f"{data}/train_10" if int(detail) <= 10 else f"{data}/train"), int(detail))
    unrelated = _read(f"{data}/oos_test") if data == "clinc150" else None
    return Task(train, _some(_read(f"{data}/valid")), _read(f"{data}/test"), unrelated)


def first_of_each_intent(examples: list[Example], count: int) -> list[Example]:
    seen = Counter[str | None]()
    first = []
    for example in examples:
        seen[example.intent] += 1
        if seen[example.intent] <= count:
            first.append(example)
    return first


def _massive(locale: str) -> Task:
    """The encoders have seen MASSIVE's training part, so the ten sentences an intent come from its validation part."""
    if (whole := DATA / "massive" / f"{locale}.jsonl").exists():
        splits = read_dataset([whole]).splits
        unseen, test = splits["valid"], splits["test"]
    else:
        unseen, test = _read(f"massive_{locale}/valid"), _read(f"massive_{locale}/test")
    train = first_of_each_intent(unseen, 10)
    taken = set(train)
    return Task(train, _some([each for each in unseen if each not in taken]), test, locale=locale)


def _read(name: str) -> list[Example]:
    return read_dataset([DATA / "few" / f"{name}.jsonl"]).everything()


def _some(examples: list[Example]) -> list[Example]:
    return examples[:: len(examples) // _CALIBRATING]
