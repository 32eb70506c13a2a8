"""`soda.evaluate`: scores a model on annotated sentences."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from soda.data.dataset import SPLITS, Note
from soda.data.functions import with_roles_of
from soda.data.reading.given import Data, Location, read_given
from soda.errors import SettingError
from soda.evaluation.changes import Changes, changes
from soda.evaluation.metrics import Scores, summarize
from soda.evaluation.outcomes import Outcome, compare
from soda.evaluation.parsing import parse_when_said
from soda.evaluation.report_file import check_report, write_report
from soda.evaluation.values import lacks_now
from soda.loading import load
from soda.runtime.description import locale_of
from soda.runtime.parser import Parser


@dataclass(frozen=True, slots=True)
class Evaluation(Scores):
    """The figures of docs/evaluation.md, each by its name, and what they were counted from."""

    outcomes: Sequence[Outcome] = field(repr=False)  # one for each sentence, in order
    notes: Sequence[Note] = field(repr=False)  # on what was left out of the data
    against: Changes | None = field(default=None, repr=False)  # what was fixed and what broke

    @property
    def still_right(self) -> float | None:
        """With `against`, the share of the earlier model's right answers that did not break."""
        return self.against.still_right if self.against else None

    def to_dict(self) -> dict[str, Any]:
        changed = {"still_right": self.still_right, "against": self.against.to_dict()} if self.against else {}
        return Scores.to_dict(self) | changed


def evaluate(
    model: Location | Parser,
    data: Data,
    *,
    split: str = "test",
    against: Location | Parser | None = None,
    report: Location | None = None,
    text_column: str | None = None,
    intent_column: str | None = None,
) -> Evaluation:
    """Scores `model`, which is a Parser or anything that `soda.load` opens. It prints nothing.

    `data` is a path, a list of paths, or a list of `Example`s or of dicts like the lines of SoDA's JSON Lines.
    `split` picks among the splits of data that has any. `report` is an HTML file to write as well.
    `against` is an earlier model, and adds what has been fixed and what has broken since.
    """
    if split not in SPLITS:
        raise SettingError(f"There is no split {split!r}. There are: {', '.join(SPLITS)}.")
    if report is not None:
        inputs = [each for each in (model, data, against) if isinstance(each, str | os.PathLike)]
        check_report(Path(report), inputs)
    parser = load(model) if isinstance(model, str | os.PathLike) else model
    earlier = load(against) if isinstance(against, str | os.PathLike) else against
    dataset = read_given(data, text_column=text_column, intent_column=intent_column, locale=locale_of(parser))

    def judged(judged_parser: Parser, name: str) -> list[Outcome]:
        """An earlier model is held to all that the new one was trained to find."""
        labels = set(map(str, judged_parser.slots))
        examples = [with_roles_of(labels, example) for example in dataset.examples(split)]
        parses = parse_when_said(judged_parser, examples, name)
        return compare(examples, parses, has_intents=bool(parser.intents), has_slots=bool(parser.slots))

    model_name, earlier_name = _name(model, otherwise="The model"), _name(against, otherwise="the earlier model")
    outcomes = judged(parser, model_name)
    changed = changes(earlier_name, judged(earlier, earlier_name), outcomes) if earlier else None
    examples = [outcome.example for outcome in outcomes]
    scores = summarize(outcomes)
    notes = dataset.notes + [
        Note("dates not scored", 'Give the sentence a "now", such as 2026-03-11T14:20:05.', example.origin)
        for example in examples
        if any(lacks_now(example, span) for span in example.slots)
    ]
    if count := sum(example.model_labelled for example in examples):
        message = f"{count:,} are by a language model, so these scores say little about real users' sentences."
        notes.append(Note("model-labelled sentences scored", message))

    if report is not None:
        from soda.evaluation.report import report_page  # Jinja is slow to import

        page = report_page(
            model_name,
            _name(data, otherwise="the given sentences"),
            outcomes,
            scores,
            split=split if dataset.splits else None,
            threshold=parser.threshold if parser.intents else None,
            against=changed,
        )
        write_report(Path(report), page)
    figures = {each.name: getattr(scores, each.name) for each in fields(Scores)}
    return Evaluation(**figures, outcomes=outcomes, notes=notes, against=changed)


def _name(given: object, otherwise: str) -> str:
    return os.fspath(given) if isinstance(given, str | os.PathLike) else otherwise
