"""Carries an earlier model's weights over to a network that has other intents and slots."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from soda.data.tags import Labels
from soda.model.weights import Floats, Weights
from soda.training.trained import Trained

_NEARLY = 0.9  # a matrix that falls further short has lost its largest weights with their labels


class Carrier:
    def __init__(self, earlier: Trained, labels: Labels) -> None:
        self._weights = earlier.weights
        is_shared = earlier.settings.crf != "full"
        before, now = _meanings(earlier.labels, is_shared), _meanings(labels, is_shared)
        self._places = {layer: _common_places(before[layer], now[layer]) for layer in now}
        self.has_new_labels = any(len(self._places[layer][1]) < len(now[layer]) for layer in now)

    def __call__(self, weights: Weights) -> Weights:
        """The earlier model's weights wherever it has them, and `weights` for the new labels."""
        carried = {}
        for name, values in weights.items():
            layer = name.partition("/")[0]
            if layer not in self._places:
                carried[name] = self._weights[name]
                continue
            sources, targets = self._places[layer]
            carried[name] = values.copy()
            carried[name][..., targets] = self._weights[name][..., sources]
        return carried


def rounding_alike(weights: Weights, earlier: Trained) -> Weights:
    """With each matrix reaching as far as the earlier model's, so that int8 rounds it in the same steps.

    Other steps alone would change about one right answer in a hundred.
    """
    untrained = () if earlier.labels.slots else ("tags/", "crf/")
    alike = dict(weights)
    for name, values in weights.items():
        before = earlier.weights[name]
        if name.endswith("bias") or name.startswith(untrained) or not before.any():
            continue
        # An LSTM's kernel is two matrices: for its inputs, and for its state.
        cuts = [len(values) - earlier.settings.lstm_units] if name.startswith("lstm") else []
        alike[name] = np.concatenate(list(map(_reaching_as_far, np.split(values, cuts), np.split(before, cuts))))
    return alike


def _reaching_as_far(values: Floats, before: Floats) -> Floats:
    reach = np.abs(before).max()
    clipped: Floats = np.clip(values, -reach, reach)
    if clipped.size and np.abs(clipped).max() > _NEARLY * reach:
        largest = np.abs(clipped).argmax()
        clipped.flat[largest] = np.copysign(reach, clipped.flat[largest])
    return clipped


def _meanings(labels: Labels, is_shared: bool) -> dict[str, Sequence[Hashable]]:
    """For each layer that depends on the labels, what each place along its weights' last axis stands for."""
    slots = list(map(str, labels.slots))
    tags = ["O", *((edge, slot) for slot in slots for edge in "BI")]
    # As the core's soda_transitions.
    rows = ["start", *(["O", "B", "I"] if is_shared else tags)]
    columns = ["O", *(("B", slot) for slot in slots), "end"]
    transitions = [(row, column) for row in rows for column in columns]
    transitions += [((edge, slot), ("I", slot)) for slot in slots for edge in "BI"]
    return {"intents": labels.intents, "tags": tags, "crf": transitions}


def _common_places(before: Sequence[Hashable], now: Sequence[Hashable]) -> tuple[Any, Any]:
    """Of what both have, the places in the first and those in the second."""
    places = {meaning: place for place, meaning in enumerate(before)}
    pairs = [(places[meaning], place) for place, meaning in enumerate(now) if meaning in places]
    sources, targets = np.array(pairs, int).reshape(-1, 2).T
    return sources, targets
