"""Heads that start from a pretrained encoder's own. Each folds into one Dense, which is all that a model keeps."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from soda.framework import keras, tf
from soda.model.layers import Layer, affine

# The heads of pretraining that an encoder keeps: a sentence's meaning, a token's place in a slot, and that slot's kind.
MEANING, EDGES, SLOT_KINDS = "meaning", "edges", "slot_kinds"
OUTSIDE, BEGINS, INSIDE = range(3)  # the columns of EDGES

# Adam moves every weight at one pace, so these gains set how fast each part learns. Chosen on validation data.
MEANING_GAIN = 0.7
KIND_GAIN = 0.5
DIRECT_INTENT_GAIN = 0.04
DIRECT_TAG_GAIN = 0.3


class FoldingHead(Layer):
    direct_kernel: keras.Variable  # times `direct_gain`, it is a term of the folded kernel
    direct_gain: float
    bias: keras.Variable

    def fold_to(self, kernel: Any, bias: Any) -> None:
        """Changes the direct weights, so that `folded` gives these."""
        folded_kernel, folded_bias = self.folded()
        self.direct_kernel.assign_add((kernel - folded_kernel) / self.direct_gain)
        self.bias.assign_add(bias - folded_bias)

    def folded(self) -> tuple[tf.Tensor, tf.Tensor]:
        """The kernel [inputs, size] and the bias [size]."""
        raise NotImplementedError

    def call(self, values: tf.Tensor) -> tf.Tensor:
        return affine(values, *self.folded())


class IntentsByMeaning(FoldingHead):
    """Scores intents mostly by a sentence's meaning, where sentences that the teacher finds alike lie close."""

    direct_gain = DIRECT_INTENT_GAIN

    def __init__(self, rng: np.random.Generator, pretrained: Mapping[str, Any], intents: int) -> None:
        super().__init__(rng, name="intents")
        self._to_meaning = tf.constant(pretrained[f"{MEANING}/kernel"])  # [pooled, meaning]
        self._meaning_bias = tf.constant(pretrained[f"{MEANING}/bias"])
        pooled, meaning = self._to_meaning.shape
        self.by_meaning = self.weight("by_meaning", np.zeros((meaning, intents)))
        self.direct_kernel = self.weight("direct_kernel", np.zeros((pooled, intents)))
        self.bias = self.weight("bias", np.zeros(intents))

    def meanings(self, pooled: tf.Tensor) -> tf.Tensor:
        """From [B, pooled] to [B, meaning]."""
        return affine(pooled, self._to_meaning, self._meaning_bias)

    def start_from(self, by_meaning: Any, direct: Any, bias: Any) -> None:
        """A linear classifier: `by_meaning` [meaning, intents], `direct` [pooled, intents] and `bias` [intents]."""
        self.by_meaning.assign(by_meaning / MEANING_GAIN)
        self.direct_kernel.assign(direct / DIRECT_INTENT_GAIN)
        self.bias.assign(bias)

    def call(self, values: tf.Tensor) -> tf.Tensor:
        """As by the folded kernel, which for a batch of sentences would take longer to make than to use."""
        by_meaning = tf.matmul(self.meanings(values), self.by_meaning) * MEANING_GAIN
        return by_meaning + affine(values, self.direct_kernel * DIRECT_INTENT_GAIN, self.bias)

    def folded(self) -> tuple[tf.Tensor, tf.Tensor]:
        by_meaning = self.by_meaning * MEANING_GAIN
        kernel = tf.matmul(self._to_meaning, by_meaning) + self.direct_kernel * DIRECT_INTENT_GAIN
        return kernel, tf.tensordot(self._meaning_bias, by_meaning, 1) + self.bias


class TagsBySlotKind(FoldingHead):
    """Knows from the start where slots begin and end, and learns only which slot is which.

    A slot's B and I share most of their weights, so each word of a value teaches both.
    """

    direct_gain = DIRECT_TAG_GAIN

    def __init__(self, rng: np.random.Generator, pretrained: Mapping[str, Any], slots: int) -> None:
        super().__init__(rng, name="tags")
        self._to_kind = tf.constant(pretrained[f"{SLOT_KINDS}/kernel"])  # [state, kind]
        state, kind = self._to_kind.shape
        self._edge_of_tag = np.eye(3, dtype=np.float32)[:, [OUTSIDE, *[BEGINS, INSIDE] * slots]]  # [3, tags]
        # Here O is a slot of its own.
        self._slot_of_tag = np.repeat(np.eye(1 + slots, dtype=np.float32), 2, 1)[:, 1:]  # [1 + slots, tags]
        self.edges = self.weight("edges", pretrained[f"{EDGES}/kernel"])
        self.by_kind = self.weight("by_kind", np.zeros((kind, 1 + slots)))
        self.slot_kernel = self.weight("slot_kernel", np.zeros((state, 1 + slots)))
        self.direct_kernel = self.weight("direct_kernel", np.zeros((state, 2 * slots + 1)))
        self.bias = self.weight("bias", pretrained[f"{EDGES}/bias"] @ self._edge_of_tag)

    def folded(self) -> tuple[tf.Tensor, tf.Tensor]:
        of_slots = tf.matmul(self._to_kind, self.by_kind) * KIND_GAIN + self.slot_kernel * DIRECT_TAG_GAIN
        shared = tf.matmul(self.edges, self._edge_of_tag) + tf.matmul(of_slots, self._slot_of_tag)
        return shared + self.direct_kernel * DIRECT_TAG_GAIN, tf.convert_to_tensor(self.bias)
