"""Models with random weights, for checks that need a shape of network and no accuracy."""

from collections import Counter

import numpy as np

from soda.data.kinds import Kind
from soda.data.tags import Labels, SlotLabel
from soda.features.word_bits import english_word_bits
from soda.model.network import Network
from soda.model.settings import Settings
from soda.runtime.manifest import Calibration
from soda.training.trained import Trained


def untrained(settings: Settings, slots: int = 5, intents: int = 3, extreme: bool = False) -> Trained:
    """In an `extreme` one, every weight of a matrix is as large as int8 allows."""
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
    )
    words = english_word_bits().table(Counter(["lamp"]), settings.word_bits, room=0)  # the fewest words
    return Trained(settings, labels, weights, words, Calibration(), {"slot_00": {"lamp": "light"}}, {}, [])
