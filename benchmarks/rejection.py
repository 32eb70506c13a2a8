"""What a model from ten sentences an intent rejects, and what unrelated examples add. It redraws the docs' table.

python -m benchmarks.rejection [PATTERN]...    such as 'snips/*'; by default, every row

Each row is `soda.train` with the defaults and no validation data, scored from its int8 .soda file.
"""

import json
import sys
import tempfile
from fnmatch import fnmatch
from random import Random
from typing import NamedTuple

import soda
from benchmarks.corpora import DATA, sentences_of, unrelated_sentences
from benchmarks.few_examples.tasks import LOCALES, first_of_each_intent, task
from benchmarks.tables import add_result, fill, result
from soda.data.example import Example
from soda.data.reading import read_dataset

_ADDED = (0, 20, 100)
_LANGUAGES = {"de": "German", "es": "Spanish", "fr": "French", "zh": "Chinese", "ja": "Japanese"}
_SCENARIOS = ("alarm", "iot", "weather")  # of MASSIVE's eighteen
ROWS = {
    **{f"snips/{count}": "SNIPS, against CLINC150's `oos_test`" for count in _ADDED},
    **{f"banking/{count}": "CLINC's banking intents, against near misses" for count in _ADDED},
    **{f"{language}/0": f"MASSIVE, {name}" for language, name in _LANGUAGES.items()},
}


class App(NamedTuple):
    train: list[Example]
    spare_unrelated: list[str]  # from which a row adds some to training
    commands: list[str]
    unrelated: list[str]
    locale: str | None = None


def app(name: str) -> App:
    if name == "snips":
        spare = [text for text, _ in json.loads((DATA / "clinc150" / "data_full.json").read_bytes())["oos_train"]]
        train = first_of_each_intent(sentences_of("snips", "train"), 10)
        return App(train, spare, _texts(sentences_of("snips")), unrelated_sentences())
    if name == "banking":
        train, *others = (
            read_dataset([DATA / "few" / "clinc_banking_oos" / f"{part}.jsonl"]).everything()
            for part in ("train_10", "oos_valid", "test", "oos_test")
        )
        return App(train, *map(_texts, others))
    massive = task(f"massive-{name}")
    return App(
        train=[Example(each.text, each.intent) for each in massive.train if _is_ours(each)],
        spare_unrelated=[],
        commands=[each.text for each in massive.test if _is_ours(each)],
        unrelated=[each.text for each in massive.test if not _is_ours(each)],
        locale=LOCALES[name],
    )


def _is_ours(example: Example) -> bool:
    return str(example.intent).startswith(_SCENARIOS)


def _texts(examples: list[Example]) -> list[str]:
    return [each.text for each in examples]


def measure(row: str) -> dict[str, float]:
    name, count = row.split("/")
    data = app(name)
    added = [Example(text, "out_of_scope") for text in Random(0).sample(data.spare_unrelated, int(count))]
    with tempfile.TemporaryDirectory() as folder:
        (file,) = soda.train(data.train + added, folder, locale=data.locale, quiet=True).export("soda")
        parser = soda.load(file)

    def rejected(texts: list[str]) -> float:
        return sum(parse.rejected for parse in parser.parse_many(texts)) / len(texts)

    return {"threshold": parser.threshold, "unrelated": rejected(data.unrelated), "commands": rejected(data.commands)}


def table() -> list[list[str]]:
    found = result("rejection")
    header = ["Ten sentences an intent", "Unrelated examples added", "Unrelated rejected", "Commands rejected"]
    return [header] + [
        [title, row.split("/")[1], f"{found[row]['unrelated']:.1%}", f"{found[row]['commands']:.1%}"]
        for row, title in ROWS.items()
        if row in found
    ]


def main() -> None:
    rows = [row for row in ROWS if any(fnmatch(row, pattern) for pattern in sys.argv[1:] or ["*"])]
    if not rows:
        sys.exit(f"{__doc__}\nThe rows are: {', '.join(ROWS)}")
    for row in rows:
        print(row, json.dumps(add_result("rejection", row, measure(row))), flush=True)
    fill("docs/benchmarks.md", "rejection", table())


if __name__ == "__main__":
    main()
