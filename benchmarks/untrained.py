"""Models with random weights, for checks that need a shape of network and no accuracy."""

from collections import Counter

import numpy as np

from soda.data.functions import Function, Parameter, Presence
from soda.data.kinds import Kind
from soda.data.tags import Labels, SlotLabel, Tagged
from soda.features.word_bits import english_word_bits
from soda.features.word_codes import WordCodes
from soda.model.network import Network
from soda.model.settings import Settings
from soda.runtime.manifest import Calibration
from soda.training.linear.exact_words import exact_words_table
from soda.training.trained import Trained

_PIECES = "the lamp light in inter kit ten 你 ##s ##chen ##nation ##al ##iz".split()
_SENTENCES = ["turn off the kitchen lights", "call anna", "in ten minutes"]
_FUNCTION = Function(
    "intent_0",
    parameters=(
        Parameter("slot_00", choices=("light", "to"), is_list=True, is_set=True),
        Parameter("slot_01", "integer", choices=(10, 50), presence=Presence.REQUIRED),
        Parameter("slot_04", "number", unit_milliseconds=60_000, most=90, object="when"),
        Parameter("slot_05", format="date-time", presence=Presence.OR_NULL, object="when"),
    ),
)


def untrained(settings: Settings, slots: int = 5, intents: int = 3, extreme: bool = False, depth: int = 0) -> Trained:
    """In an `extreme` one, every weight of a matrix is as large as int8 allows.

    With a `depth`, it is like a pretrained model: it has exact words, and pieces of words with so many bits a value.
    Its first intent is then a function.
    """
    rng = np.random.default_rng(0)
    weights = {}
    for name, start in Network(settings, slots, intents).snapshot().items():
        noise = rng.normal(0, 0.2, start.shape).astype(np.float32)
        weights[name] = np.sign(noise) * np.float32(0.1) if extreme else start + noise
    kinds = [None, *(kind.value for kind in Kind)]
    labels = Labels(
        tuple(f"intent_{index}" for index in range(intents)),
        tuple(
            SlotLabel(f"slot_{index // 2:02}", "to" if index % 2 else None, kinds[index // 2 % 7])
            for index in range(slots)
        ),
        tuple(tuple(range(first, slots)) for first in range(intents)),
        (_FUNCTION,) if depth else (),
    )
    codes, exact_words = english_word_bits(), b""
    if depth:
        levels = rng.integers(2**depth, size=(len(_PIECES), settings.word_bits), dtype=np.uint8)
        codes = WordCodes(_PIECES, levels, depth, in_pieces=True)
        sentences = [Tagged(text.split(), None, index % intents) for index, text in enumerate(_SENTENCES)]
        exact_words = exact_words_table(sentences, intents, weight=3, room=200)
    words = codes.table(Counter(["lamp"]), settings.word_bits, room=0)  # the fewest words
    synonyms = {"slot_00": {"lamp": "light"}}
    return Trained(settings, labels, weights, words, Calibration(), synonyms, {}, [], exact_words=exact_words)
