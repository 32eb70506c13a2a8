"""Teaches an encoder's guard from nothing, once the encoder's word codes are settled."""

from collections import Counter
from collections.abc import Sequence

from soda.data.example import Example
from soda.locales.phrasebooks import phrasebook_of
from soda.locales.tags import language_of
from soda.model.dropout import Rates
from soda.model.guard import guard_shape
from soda.model.settings import PRESETS
from soda.model.weights import Weights
from soda.training.encoder_file import Pretrained
from soda.training.guard.learner import GuardLearner, Pace
from soda.training.guard.sentences import NOT_NEGATED, Clause, GuardSentences
from soda.training.loop import Position, Run
from soda.training.progress import Progress

_STEPS_IN_AN_EPOCH = 200
_REAL_SHARE = 0.4
_ENOUGH_REAL = 5000  # sentences, to fill that share
_ROOM_FOR_WORDS = 0.5  # of a model's size, at least
_SIZES = {"large": (64, 48), "base": (48, 32), "small": (32, 24), "tiny": (16, 16)}  # the embedding, and the BiLSTM


def learn_guard(encoder: Pretrained, requests: Sequence[Clause], steps: int, seed: int, quiet: bool) -> Weights:
    """Gives no weights for a language without a phrasebook. `requests` are real ones, which may be none."""
    phrasebook = phrasebook_of(language_of(encoder.locale))
    if not phrasebook or not steps:
        return {}
    share = _REAL_SHARE * min(1, len(requests) / _ENOUGH_REAL)
    sentences = GuardSentences(phrasebook, lambda rng: rng.choice(requests), share)
    # A small model holds only some of the words, so its guard must learn to do without the rest.
    kilobytes = encoder.about.get("kilobytes", PRESETS[encoder.preset].kilobytes)
    room = int(kilobytes * 1000 * (1 if encoder.words.in_pieces else _ROOM_FOR_WORDS))
    word_table = encoder.words.table(Counter(), encoder.shape.word_bits, room)
    epochs = -(-steps // _STEPS_IN_AN_EPOCH)
    pace = Pace(1e-2, 96, -(-steps // epochs), Rates(0.08, 0.2, 0.05))
    learner = GuardLearner(guard_shape(encoder.shape, *_SIZES[encoder.preset]), sentences, word_table, pace, seed)
    Run(learner, epochs, seed, warm_up=0.02).fit(Position(), Progress("Teaching the guard", epochs, 0, quiet))
    return learner.weights()


def requests_among(examples: Sequence[Example]) -> list[Clause]:
    """A sentence with an intent is a request, though in what mood and whether by itself is not known."""
    return [Clause(example.text, NOT_NEGATED, is_whole=False) for example in examples if example.intent]
