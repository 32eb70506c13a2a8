"""The float32 network's forward pass in NumPy, for work that would take less time than TensorFlow takes to start.

It follows `encoder.py` and `layers.py` step by step. A batch's sentences all have T tokens, so nothing is padded.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from soda.model.architecture import EncoderShape
from soda.model.weights import BOTTLENECK_GAIN, Weights

_MOST_TOKENS = 4096  # in a batch, which bounds the memory


def of_equal_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Batches of indices into `lengths`. Sentences without tokens are in none."""
    by_length = defaultdict(list)
    for index, length in enumerate(lengths):
        if length:
            by_length[length].append(index)
    for length, indices in by_length.items():
        size = max(1, _MOST_TOKENS // length)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def pool(states: Any) -> Any:
    """From [B, T, size] to [B, 2 * size]: each column's maximum, then its mean."""
    return np.hstack([states.max(1), states.mean(1)])


class NumpyNetwork:
    def __init__(self, shape: EncoderShape, weights: Weights) -> None:
        self._shape, self._weights = shape, weights

    def scores(self, projection: Any, characters: Any) -> tuple[Any, Any]:
        """The tag scores [B, T, tags] and the intent scores [B, intents]."""
        states = self.states(projection, characters)
        return self.dense("tags", states), self.dense("intents", pool(states))

    def states(self, projection: Any, characters: Any) -> Any:
        """From the projection [B, T, d], within ±1, and the characters [B, T, C], to [B, T, state size]."""
        outputs = [self._embed(projection, characters)]
        for depth in range(self._shape.lstm_layers):
            forward = self._lstm(f"lstm_{depth}/forward", outputs[-1])
            backward = self._lstm(f"lstm_{depth}/backward", outputs[-1][:, ::-1])[:, ::-1]
            outputs.append(np.concatenate([forward, backward], 2))
        seen = outputs[:] if self._shape.conditioning == "bottleneck" else outputs[-1:]
        if self._shape.attention_size:
            seen.append(self._attention(outputs[-1]))
        return np.concatenate(seen, 2)

    def dense(self, name: str, values: Any) -> Any:
        return _affine(values, self._weights[f"{name}/kernel"], self._weights[f"{name}/bias"])

    def _embed(self, projection: Any, characters: Any) -> Any:
        shapes = [self._character_cnn(characters)] if self._shape.character_filters else []
        if self._shape.conditioning == "bottleneck":
            return np.tanh(self.dense("conditioning", np.concatenate([projection, *shapes], 2)) * BOTTLENECK_GAIN)
        if self._shape.conditioning == "dense":
            conditioned = self.dense("conditioning", projection)
        else:
            conditioned = projection * self._weights["conditioning/gain"] + self._weights["conditioning/bias"]
        return np.concatenate([conditioned, *shapes], 2)

    def _character_cnn(self, characters: Any) -> Any:
        table = np.pad(self._weights["cnn/embeddings"], [(1, 0), (0, 0)])  # row 0 is padding
        embedded = table[np.pad(characters, [(0, 0), (0, 0), (1, 1)])]  # [B, T, 1 + C + 1, size]
        windows = np.concatenate([embedded[:, :, :-2], embedded[:, :, 1:-1], embedded[:, :, 2:]], 3)
        return np.tanh(self.dense("cnn/filters", windows).max(2))

    def _lstm(self, name: str, values: Any) -> Any:
        """From [B, T, inputs] to [B, T, units]."""
        units = self._shape.lstm_units
        of_inputs, of_state = np.split(self._weights[f"{name}_kernel"], [-units])
        arriving = _affine(values, of_inputs, self._weights[f"{name}_bias"])  # [B, T, 4 * units]
        state = cell = np.zeros((len(values), units), np.float32)
        states = []
        for step in arriving.swapaxes(0, 1):
            gates = (step + state @ of_state).reshape(-1, 4, units)
            entry, forget, candidate, output = gates.swapaxes(0, 1)
            cell = _sigmoid(forget) * cell + _sigmoid(entry) * np.tanh(candidate)
            state = _sigmoid(output) * np.tanh(cell)
            states.append(state)
        return np.stack(states, 1)

    def _attention(self, values: Any) -> Any:
        (batch, tokens, _), heads = values.shape, self._shape.attention_heads
        projected = self.dense("attention/projections", values).reshape(batch, tokens, 3, heads, -1)
        queries, keys, contents = projected.transpose(2, 0, 3, 1, 4)  # [B, heads, T, depth] each
        scores = queries @ keys.swapaxes(2, 3) * keys.shape[3] ** -0.5
        shares = np.exp(scores - scores.max(3, keepdims=True))
        context = shares / shares.sum(3, keepdims=True) @ contents
        return np.tanh(context.swapaxes(1, 2).reshape(batch, tokens, -1))


def _affine(values: Any, kernel: Any, bias: Any) -> Any:
    """From [..., inputs] to [..., size], as one matrix product."""
    return (values.reshape(-1, values.shape[-1]) @ kernel + bias).reshape(*values.shape[:-1], len(bias))


def _sigmoid(values: Any) -> Any:
    return np.tanh(values / 2) / 2 + 0.5
