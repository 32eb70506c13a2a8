"""Says why a model parses a sentence as it does."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from soda.evaluation.deciding_words import Decision, decisions
from soda.runtime.description import is_kept
from soda.runtime.parser import Parser
from soda.runtime.results import Parse

if TYPE_CHECKING:  # an export is explained without NumPy
    from soda.training.fixing.nearest import NearestSentences, Neighbour

_NEAREST = 3


@dataclass(frozen=True)
class Explanation:
    kept: bool  # it is a training sentence, and the model holds its labels
    decisions: Sequence[Decision]
    nearest: Sequence["Neighbour"]  # none unless the model is a training folder

    def to_dict(self) -> dict[str, Any]:
        nearest = [
            {
                "text": example.text,
                "intent": example.intent,
                "file": example.origin and example.origin.file,
                "line": example.origin and example.origin.line,
                "similarity": similarity,
            }
            for example, similarity in self.nearest
        ]
        return {"kept": self.kept, "decisions": list(map(asdict, self.decisions)), "nearest": nearest}


class Explainer:
    def __init__(self, parser: Parser, model: Path) -> None:
        """`parser` was loaded from `model`."""
        self._parser, self._nearest = parser, _nearest_in(model)

    @property
    def has_sentences(self) -> bool:
        return self._nearest is not None

    def explain(self, parse: Parse, **options: Any) -> Explanation:
        """`options` are those that gave `parse`, but for `intents`."""

        def parse_again(text: str, intents: Sequence[str] | None) -> Parse:
            return self._parser.parse(text, intents=intents, **options)

        kept = is_kept(self._parser, parse.text)
        nearest = self._nearest(parse.text, _NEAREST) if self._nearest else []
        return Explanation(kept, decisions(parse, parse_again, kept), nearest)


def _nearest_in(model: Path) -> "NearestSentences | None":
    if not model.is_dir():
        return None
    from soda.teacher.folder import is_teacher_folder

    if is_teacher_folder(model):
        return None
    from soda.training.fixing.nearest import NearestSentences
    from soda.training.folder import trained_file
    from soda.training.trained import Trained

    trained = Trained.read(trained_file(model))
    return NearestSentences(trained) if trained.sentences else None
