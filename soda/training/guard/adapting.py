"""Fits an encoder's guard to one app."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soda.data.model_labelled import FROM_CONFIRM
from soda.data.tags import Labels, Tagged
from soda.locales.phrasebooks import Phrasebook, phrasebook_of
from soda.locales.tags import language_of
from soda.model.dropout import Rates
from soda.model.encoder import INT8_ONE
from soda.model.guard import BEGINS_COMMAND, Mood, packed_guard, shape_of
from soda.model.numpy_network import NumpyNetwork, of_equal_length
from soda.model.weights import Weights
from soda.training.batches import encode
from soda.training.encoder_file import Pretrained
from soda.training.guard.learner import GuardLearner, Pace
from soda.training.guard.rules import open_moods, packed_rules
from soda.training.guard.sentences import Clause, GuardSentences
from soda.training.loop import Position, Run
from soda.training.progress import Progress
from soda.training.sentences import TrainingSentences

_HEAD_BYTES = 100  # for two rows in the manifest's table, and alignment

# These were chosen on validation data.
_ENOUGH_TO_SPARE = 300  # sentences
_SENTENCES_FOR_A_STEP = 8
_MOST_EPOCHS, _STEPS_IN_AN_EPOCH = 40, 40
# From the fewest sentences to the most, which leave the guard more to learn and less to lose.
_OWN_SHARES = 0.5, 0.7
_RATES = 2.5e-3, 5e-3
_FOLDS, _MOST_HELD_OUT = 3, 2000
_MOST_DOUBT = 6.0  # taken from the score for a new command
_SPLIT_SHARE = 0.0045  # of the user's sentences, each of which is one command


class FittedGuard(NamedTuple):
    layers: bytes = b""
    rules: bytes = b""


def guard_bytes(encoder: Pretrained, labels: Labels) -> int:
    """What a guard takes in a model, or 0 if there can be none. A model without intents has no commands."""
    if not (encoder.guard and labels.intents):
        return 0
    return len(packed_guard(encoder.guard, encoder.shape)) + len(labels.intents) + len(labels.slots) + _HEAD_BYTES


class GuardFit:
    def __init__(self, encoder: Pretrained, labels: Labels, word_table: bytes, seed: int, quiet: bool) -> None:
        self._encoder, self._labels, self._word_table = encoder, labels, word_table
        self._shape, self._seed, self._quiet = shape_of(encoder.guard, encoder.shape), seed, quiet

    def fit(self, sentences: TrainingSentences) -> FittedGuard:
        intents, guard = len(self._labels.intents), self._encoder.guard
        rows = [row for row, sentence in enumerate(sentences.plain) if 0 <= sentence.intent < intents]
        own = [sentences.plain[row] for row in rows]
        scores = self._scores(guard, own)
        answers = {sentences.plain[row].intent for row in rows if sentences.examples[row].origin == FROM_CONFIRM}
        is_open = open_moods(own, scores, intents, answers)
        rules = packed_rules(is_open, own, scores, self._labels)
        if phrasebook := phrasebook_of(language_of(self._encoder.locale)):
            # Sentences that it has learned from would not show how readily it splits.
            step = max(_FOLDS, len(rows) // _MOST_HELD_OUT)
            spares = len(rows) >= _ENOUGH_TO_SPARE
            guard = self._learn(phrasebook, sentences, sorted(set(rows) - set(rows[::step] * spares)), is_open)
            scores = self._scores(guard, own[::step]) if spares else scores
        return FittedGuard(packed_guard(_slower_to_split(guard, scores), self._shape), rules)

    def _scores(self, guard: Weights, sentences: Sequence[Tagged]) -> list[Any]:
        """[T, scores] for each."""
        network, words = NumpyNetwork(self._shape, guard), [sentence.words for sentence in sentences]
        batches = list(of_equal_length(list(map(len, words))))
        found: dict[int, Any] = {}
        for batch, features in zip(batches, encode(words, batches, self._shape, self._word_table), strict=True):
            projection = features.projection[features.words] / np.float32(INT8_ONE)  # [B, T, d]
            found |= dict(zip(batch, network.dense("tags", network.states(projection, None)), strict=True))
        return [found[index] for index in range(len(sentences))]

    def _learn(self, phrasebook: Phrasebook, sentences: TrainingSentences, rows: list[int], is_open: Any) -> Weights:
        """The app's sentences show where its commands begin and end. The phrasebook's keep the moods in mind."""
        moods = [frozenset(map(Mood, np.flatnonzero(row).tolist())) for row in is_open]

        def draw_own(rng: Random) -> Clause:
            row = rng.choice(rows)
            text = sentences.swapper.swap(sentences.examples[row], 0.5, rng).text
            return Clause(text, moods[sentences.plain[row].intent])

        epochs = min(-(-len(rows) // (_SENTENCES_FOR_A_STEP * _STEPS_IN_AN_EPOCH)), _MOST_EPOCHS)
        rate, own_share = (float(np.interp(epochs, (1, _MOST_EPOCHS), ends)) for ends in (_RATES, _OWN_SHARES))
        pace = Pace(rate, 64, _STEPS_IN_AN_EPOCH, Rates(0.08, 0.2, 0.05))
        drawn = GuardSentences(phrasebook, draw_own, own_share)
        learner = GuardLearner(self._shape, drawn, self._word_table, pace, self._seed, self._encoder.guard)
        Run(learner, epochs, self._seed).fit(Position(), Progress("Fitting the guard", epochs, 0, self._quiet))
        return learner.weights()


def _slower_to_split(guard: Weights, scores: Sequence[Any]) -> Weights:
    """Where users give their reasons in a second clause, a second command needs stronger signs."""
    strongest = [each[1:, BEGINS_COMMAND].max(initial=-_MOST_DOUBT) for each in scores]
    bias = guard["tags/bias"].copy()
    bias[BEGINS_COMMAND] -= np.clip(np.quantile(strongest, 1 - _SPLIT_SHARE, method="lower"), 0, _MOST_DOUBT)
    return guard | {"tags/bias": bias}
