"""Learns from a teacher: asks it once about a fixed set of sentences, and keeps its answers in the training folder.

An answer is a few draws from the teacher's distribution over intents and whole tag paths. A step on a draw has, on
average, the gradient of the cross entropy between the two CRFs, and the draws take far less room than the scores.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm

from soda.data.tags import UNKNOWN_INTENT, Labels, Tagged
from soda.errors import DamagedModelError, SettingError
from soda.features.tokens import tokenize
from soda.framework import tf
from soda.model import crf
from soda.runtime.manifest import read_decoding
from soda.runtime.parser import Parser, Scores
from soda.training.folder import read_arrays, write_arrays
from soda.training.sentences import TeacherAnswers, TrainingSentences

_DRAWS = 8
_CHUNK = 256
_VARIED_PER_SENTENCE, _MOST_VARIED = 40, 20_000


@dataclass(frozen=True)
class Teaching:
    teacher: Parser
    unlabeled: Sequence[str] = ()


def ask_teacher(
    teaching: Teaching, sentences: TrainingSentences, labels: Labels, seed: int, cache: Path, quiet: bool
) -> TeacherAnswers:
    teacher, rng = _Teacher(teaching.teacher, labels, seed), Random(seed)
    varied = rng.choices(sentences.examples, k=min(_VARIED_PER_SENTENCE * len(sentences.examples), _MOST_VARIED))
    own = [example.text for example in sentences.examples] + [sentences.far_varied_text(each, rng) for each in varied]
    own, unlabeled = ([text for text in dict.fromkeys(texts) if tokenize(text)] for texts in (own, teaching.unlabeled))
    texts = own + unlabeled
    question = sha256(ascii((teaching.teacher.fingerprint, labels, seed, texts)).encode()).hexdigest()
    answers = _cached(cache, question)
    if answers is None:
        answers = teacher.ask(texts, quiet)
        write_arrays(cache, {"question": question}, answers)
    words = [[token.word for token in tokenize(text)] for text in texts]
    ends = accumulate(map(len, words))
    draws = [
        [Tagged(each, path.tolist(), int(intent)) for path, intent in zip(tags.T, intents, strict=True)]
        for each, end, intents in zip(words, ends, answers["intents"], strict=True)
        for tags in [answers["tags"][end - len(each) : end]]
    ]
    return TeacherAnswers(draws[: len(own)], draws[len(own) :])


def _cached(cache: Path, question: str) -> dict[str, Any] | None:
    try:
        record, answers = read_arrays(cache)
    except DamagedModelError:  # or missing: either way, the teacher can be asked again
        return None
    return answers if record.get("question") == question else None


class _Teacher:
    """A teacher's distributions, over the student's labels."""

    def __init__(self, parser: Parser, labels: Labels, seed: int) -> None:
        if parser._backend is None:
            raise SettingError("A .soda file cannot teach. Give --teacher the folder that it was exported from.")
        slots = [str(slot) for slot in parser.slots]
        lacking = [name for name in labels.intents if name not in parser.intents]
        if lacking := lacking + [str(slot) for slot in labels.slots if str(slot) not in slots]:
            raise SettingError(f"The teacher does not know {', '.join(lacking[:5])}. Train it on the same data.")
        self._backend, self._rng = parser._backend, np.random.default_rng(seed)
        calibration, transitions = read_decoding(parser._file)
        # The network learned against 0. A model raises that to offset its exact words, which are not asked here.
        self._calibration = replace(calibration, none_score=min(calibration.none_score, 0.0))
        self._intents = [parser.intents.index(name) for name in labels.intents]
        self._tags = [0, *(2 * slots.index(str(slot)) + edge for slot in labels.slots for edge in (1, 2))]
        weights = np.frombuffer(transitions.values, np.int8).astype(np.float32) * transitions.scale
        chain = crf.expand(tf.constant(weights), len(slots), len(weights) != crf.transition_count(len(slots), False))
        start, between, end = (part.numpy() / self._calibration.slot_temperature for part in chain)
        self._start, self._between, self._end = (
            start[self._tags],
            between[np.ix_(self._tags, self._tags)],
            end[self._tags],
        )
        self._width = 2 * len(slots) + 1
        self._forbidden = np.where(labels.allowed_tags, 0, crf.ILLEGAL)  # [intents + 1, tags]

    def ask(self, texts: Sequence[str], quiet: bool) -> dict[str, Any]:
        """The tags [tokens of all texts, draws] and the intents [texts, draws]."""
        answers: list[tuple[Any, Any]] = []
        with tqdm(desc="Asking the teacher", total=len(texts), unit=" sentences", disable=quiet or None) as bar:
            for start in range(0, len(texts), _CHUNK):
                answers += map(self._answer, self._backend.scores(texts[start : start + _CHUNK]))
                bar.update(len(answers) - bar.n)
        tags, intents = zip(*answers, strict=True)
        return {"tags": np.concatenate(tags).astype(np.int16), "intents": np.array(intents, np.int16)}

    def _answer(self, scores: Scores) -> tuple[Any, Any]:
        calibration, intents = self._calibration, np.full(_DRAWS, UNKNOWN_INTENT)
        emitted = np.frombuffer(scores[0], np.float32).reshape(-1, self._width)[:, self._tags]  # [T, tags]
        emitted = emitted / calibration.slot_temperature
        if self._intents:
            intent_scores = np.append(np.frombuffer(scores[1], np.float32)[self._intents], calibration.none_score)
            intents = self._draw(np.tile(intent_scores / calibration.intent_temperature, (_DRAWS, 1)))
            emitted = emitted + self._forbidden[intent_scores.argmax()]
        # Sums over all paths from the start, then draws each tag from the end, given the tag after it.
        arriving, step_weights = [self._start + emitted[0]], np.exp(self._between.astype(np.float64))
        for here in emitted[1:]:
            arriving.append(np.log(np.exp(arriving[-1] - arriving[-1].max()) @ step_weights + 1e-300) + here)
        path, onward = [], np.tile(self._end, (_DRAWS, 1))
        for before in reversed(arriving):
            path.append(self._draw(before + onward))
            onward = self._between.T[path[-1]]
        return np.array(path[::-1]), intents

    def _draw(self, scores: Any) -> Any:
        """From [draws, choices] of log weights to [draws]."""
        return (scores + self._rng.gumbel(size=scores.shape)).argmax(1)
