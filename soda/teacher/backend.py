"""Runs a trained teacher on ONNX Runtime. Nothing here needs TensorFlow or the network."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from soda.features.tokens import tokenize
from soda.runtime.onnx_runtime import open_session
from soda.runtime.parser import NO_SCORES, Scores
from soda.teacher.wordpieces import Pieces, Wordpieces

_INPUTS = ("ids", "starts", "ends", "inside")


class AttendedWord(NamedTuple):
    """A token, `text[start:end]`, with the share that each of its wordpieces has in its state.

    Tokens that share a wordpiece, as `3` and `rd` may, are one word here, with the mean of their shares.
    """

    start: int
    end: int
    pieces: list[str]
    weights: list[float]


class TeacherBackend:
    """Takes one sentence at a time, so that a sentence's scores never depend on its company."""

    def __init__(self, graph: bytes, wordpieces: Wordpieces, has_intents: bool) -> None:
        self._session, self._wordpieces, self._has_intents = open_session(graph), wordpieces, has_intents

    def scores(self, texts: Sequence[str]) -> Iterator[Scores]:
        for pieces in map(self._wordpieces.read, texts):
            if not pieces.starts:
                yield NO_SCORES
                continue
            tag_scores, intent_scores = self._run(pieces, "tag_scores", "intent_scores")
            yield tag_scores.tobytes(), intent_scores.tobytes() if self._has_intents else b""

    def attention(self, text: str) -> list[AttendedWord]:
        pieces = self._wordpieces.read(text)
        if not pieces.starts:
            return []
        (shares,) = self._run(pieces, "attention")  # [T, P]
        spelled = self._wordpieces.spell(pieces.ids)
        tokens = tokenize(text)
        firsts = [index for index, inside in enumerate(pieces.inside) if not inside]
        words = []
        for first, stop in pairwise([*firsts, len(tokens)]):
            held = slice(pieces.starts[first], pieces.ends[stop - 1])
            weights = shares[first:stop, held].mean(0).tolist()
            words.append(AttendedWord(tokens[first].start, tokens[stop - 1].end, spelled[held], weights))
        return words

    def _run(self, pieces: Pieces, *outputs: str) -> Any:
        return self._session.run(outputs, {name: getattr(pieces, name) for name in _INPUTS})
