"""The real requests that the shipped guards learn from, with the moods that their sources' intents imply."""

import gzip
import json
import re
from collections.abc import Iterator
from random import Random

from benchmarks.corpora import DATA
from soda.data.reading import read_dataset
from soda.locales.phrasebooks import phrasebook_of
from soda.model.guard import Mood
from soda.training.guard.sentences import NOT_NEGATED, REQUESTS, Clause
from tools.encoders.benchmark_sentences import is_in_a_benchmark
from tools.encoders.written_corpus import SENTENCES

_COMMAND, _QUESTION = frozenset({Mood.COMMAND}), frozenset({Mood.QUESTION})
_MOODS_OF_HEADINGS = {
    "command": REQUESTS,  # some ask to be shown something
    "question": _QUESTION,
    "negated": frozenset(Mood) - NOT_NEGATED,
    "report": frozenset({Mood.REPORT}),
}
_ASKS_TO_KNOW = re.compile(
    r"(show|tell|find|check|list|get|read|search|look|view|see|display|compare|track|convert|translate|explain|pull"
    r"|do|have|bring|let|calculate|count|define|describe|browse|go|say|help|estimate|\w+ me)\b"
)

# The first pattern that an intent matches gives its sentences' moods.
_MOODS_OF_INTENTS = {
    r"general_|likeness|Respond|Nevermind": None,
    r"query|^qa_|Get|Status|traffic|convert": _QUESTION,
    r"recommendation_|recipe|music_settings": REQUESTS,
    r"": _COMMAND,
}
_LABELLED = {"massive": 12_000, "home_assistant": 1_000, "home_llm": 500}  # the most sentences taken
# Sources of one request to a line, with its moods and whether it can be joined to another.
_UNLABELLED = {
    "webquestions": (1_500, _QUESTION, True),
    "simplequestions": (3_000, _QUESTION, True),
    "webshop": (1_500, REQUESTS, False),
    "thingpedia": (3_000, REQUESTS, False),
}
_FEWEST_WORDS_TO_JOIN = 4
_NATURAL_REPEATS = 5
_DRAWS_FOR_ALL_VERBS = 10_000


def real_requests(language: str) -> list[Clause]:
    found = [*_public(language), *_written(language)]
    return [clause for clause in found if not is_in_a_benchmark(clause.text)]


def _public(language: str) -> Iterator[Clause]:
    for source, most in _LABELLED.items():
        for row in _rows(language, source)[:most]:
            if moods := next(moods for names, moods in _MOODS_OF_INTENTS.items() if re.search(names, row["intent"])):
                yield Clause(row["text"], moods)
    for source, (most, moods, is_whole) in _UNLABELLED.items():
        yield from (Clause(row["text"], moods, is_whole) for row in _rows(language, source)[:most])


def _rows(language: str, source: str) -> list[dict[str, str]]:
    file = DATA / "corpus" / language / f"{source}.jsonl.gz"
    rows = list(map(json.loads, gzip.decompress(file.read_bytes()).splitlines())) if file.exists() else []
    Random(source).shuffle(rows)
    return rows


def _written(language: str) -> Iterator[Clause]:
    for example in read_dataset([SENTENCES / "moods" / f"{language}.md"]).unsplit * 3:
        if moods := _MOODS_OF_HEADINGS.get(str(example.intent)):
            yield Clause(example.text, moods, is_whole=example.intent != "report")
    for file in sorted((SENTENCES / "natural").glob(f"{language}-*.md")):
        for example in read_dataset([file]).unsplit * _NATURAL_REPEATS:
            moods = _COMMAND if example.intent == "command" else _MOODS_OF_HEADINGS[str(example.intent)]
            yield Clause(example.text, moods, is_whole=False)
    if language == "en" and (phrasebook := phrasebook_of(language)):
        rng = Random(0)
        yield from _to_apps({phrasebook.draw("do", rng).split()[0] for _ in range(_DRAWS_FOR_ALL_VERBS)})


def _to_apps(verbs: set[str]) -> Iterator[Clause]:
    for example in read_dataset([SENTENCES / "apps"]).unsplit:
        is_order = example.text.split()[0] in verbs and not _ASKS_TO_KNOW.match(example.text)
        # One without slots is often a complaint, which is a report, and beside a request only its reason.
        is_whole = bool(example.slots) and len(example.text.split()) >= _FEWEST_WORDS_TO_JOIN
        yield Clause(example.text, _COMMAND if is_order else NOT_NEGATED, is_whole)
