"""One step of pretraining. The encoder learns the teacher's vectors, and whatever labels the corpus has."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soda.framework import tf
from soda.model.architecture import EncoderShape
from soda.model.dropout import Dropout, Rates
from soda.model.encoder import INT8_ONE, Encoder, Features
from soda.model.heads import EDGES, MEANING, SLOT_KINDS
from soda.model.layers import Dense, named_weights, pool
from soda.pretraining.batches import Batch, Batches, batch_signature
from soda.pretraining.settings import PretrainingRecipe
from soda.pretraining.targets import MEANING_SIZE, UNKNOWN, WORD_STATE_SIZE, Annotations
from soda.training.adam import Adam, Variables

_SLOT_KIND_SIZE = 64
_CLIP = 1.0
# The teacher's vectors are about 1 long, so each of their values is small beside the encoder's states.
_TARGET_GAIN = 0.1
_INTENT_SHARPNESS = 10.0
_ELSEWHERE = -1e4  # the score of an intent of another part of the corpus


class Pretrainer(Variables):
    def __init__(
        self,
        shape: EncoderShape,
        recipe: PretrainingRecipe,
        corpus: Annotations,
        batches: Batches,
        codes: NDArray[np.float32],
        depth: int,
        seed: int,
    ) -> None:
        self.learning_rate = recipe.learning_rate
        self._recipe, self._batches, self._seed = recipe, batches, seed
        self._highest_level = 2**depth - 1
        self._parts = np.array([part for part, _ in corpus.intent_names] or [0], np.int32)  # [intents]
        rng = np.random.default_rng(seed)
        self._encoder = Encoder(rng, shape)
        sizes = {
            MEANING: (2 * shape.state_size, MEANING_SIZE),
            EDGES: (shape.state_size, 3),
            SLOT_KINDS: (shape.state_size, _SLOT_KIND_SIZE),
            "word_states": (shape.state_size, WORD_STATE_SIZE),
            "capitals": (shape.state_size, 2),
            "intents": (MEANING_SIZE, len(self._parts)),
            "slots": (_SLOT_KIND_SIZE, max(len(corpus.slot_names), 1)),
        }
        self._heads = {name: Dense(rng, inputs, size, name=name) for name, (inputs, size) in sizes.items()}
        layers = [*self._encoder.parts(), *self._heads.values()]
        self._weights = {name: weight.value for name, weight in named_weights(layers).items()}
        self._adam = Adam(self._weights, weight_decay=recipe.weight_decay)
        self._codes = tf.Variable(codes)  # [entries, word bits], before rounding
        self._code_squares = tf.Variable(tf.zeros((len(codes), 1)))  # Adagrad's sum, one for an entry
        self.variables = {
            **self._weights,
            **self._adam.moments,
            "codes": self._codes,
            "code_squares": self._code_squares,
        }
        signature = batch_signature(shape), tf.TensorSpec((2,), tf.int64), tf.TensorSpec(())
        self._step = tf.function(self._learn, input_signature=signature, autograph=False)

    def batches(self, rng: Random) -> Sequence[Sequence[int]]:
        return self._batches.epoch(self._recipe.batch_size, rng)

    def step(self, batch: Sequence[int], step: int, pace: float) -> float:
        arrays = self._batches.batch(batch, self._recipe.typos, np.random.default_rng([self._seed, step]))
        return float(self._step(arrays, np.array([self._seed, step]), np.float32(pace)))

    def kept_weights(self) -> dict[str, NDArray[np.float32]]:
        """The encoder's, and those of the heads that a model's own heads start from."""
        kept = [*self._encoder.parts(), *(self._heads[name] for name in (MEANING, EDGES, SLOT_KINDS))]
        gains = {f"{MEANING}/kernel": _TARGET_GAIN, f"{MEANING}/bias": _TARGET_GAIN}
        return {name: weight.numpy() * np.float32(gains.get(name, 1)) for name, weight in named_weights(kept).items()}

    def levels(self) -> NDArray[np.uint8]:
        """[entries, word bits], as in WordCodes."""
        levels: NDArray[np.uint8] = self._levels(self._codes).numpy().astype(np.uint8)
        return levels

    def _levels(self, codes: tf.Tensor) -> tf.Tensor:
        return tf.round((codes + 1) * (self._highest_level / 2))

    def _learn(self, batch: Batch, seed: tf.Tensor, pace: tf.Tensor) -> tf.Tensor:
        codes = tf.gather(self._codes, batch.entries)  # [E, word bits]
        # The network reads the rounded codes, as on a device. Their gradient moves the codes before rounding.
        rounded = self._levels(codes) * (2 / self._highest_level) - 1
        with tf.GradientTape() as tape:
            tape.watch(rounded)
            loss = self._loss(batch, rounded, seed)
        *gradients, of_codes = map(tf.convert_to_tensor, tape.gradient(loss, [*self._weights.values(), rounded]))
        step = tf.cast(seed[1], tf.float32)
        for name, gradient in zip(self._weights, tf.clip_by_global_norm(gradients, _CLIP)[0], strict=True):
            self._adam.update(name, gradient, self._recipe.learning_rate * pace, step)
        self._update_codes(batch.entries, codes, of_codes, pace)
        return loss

    def _update_codes(self, entries: tf.Tensor, codes: tf.Tensor, gradient: tf.Tensor, pace: tf.Tensor) -> None:
        """Adagrad, on the rows in use: a rare word takes large steps, and a common one settles."""
        squares = tf.gather(self._code_squares, entries) + tf.reduce_mean(tf.square(gradient), 1, keepdims=True)
        moved = codes - self._recipe.word_rate * pace * gradient * tf.math.rsqrt(squares + 1e-16)
        self._code_squares.scatter_update(tf.IndexedSlices(squares, entries))
        self._codes.scatter_update(tf.IndexedSlices(tf.clip_by_value(moved, -1, 1), entries))

    def _loss(self, batch: Batch, codes: tf.Tensor, seed: tf.Tensor) -> tf.Tensor:
        recipe, heads = self._recipe, self._heads
        word_bits = tf.reduce_sum(tf.gather(codes, batch.pieces) * batch.piece_shares[..., None], 1)  # [W, word bits]
        projection = tf.concat([tf.cast(batch.projection, tf.float32), word_bits * INT8_ONE], 1)
        features = Features(projection, batch.characters, batch.words, batch.lengths)
        drop = Dropout(seed, Rates(spelling=recipe.projection_dropout, word_bits=recipe.word_dropout))
        states, _, present = self._encoder.encode(features, drop)

        meanings = heads[MEANING](pool(states, present)) * _TARGET_GAIN  # [B, MEANING_SIZE]
        meaning_loss = tf.reduce_mean(_distances(meanings, batch.meanings))
        intent_loss = self._intent_loss(meanings, batch.intents) / tf.cast(tf.size(batch.lengths), tf.float32)

        word_states = heads["word_states"](states) * _TARGET_GAIN
        token_loss = recipe.word_state_weight * tf.reduce_sum(_distances(word_states, batch.word_states) * present)
        token_loss += recipe.capital_weight * _cross_entropy(heads["capitals"](states), batch.capitals)
        token_loss += recipe.slot_weight * _cross_entropy(heads[EDGES](states), batch.edges)
        in_slots = tf.where(batch.slots != UNKNOWN)
        slot_scores = heads["slots"](heads[SLOT_KINDS](tf.gather_nd(states, in_slots)))
        token_loss += recipe.slot_weight / 2 * _cross_entropy(slot_scores, tf.gather_nd(batch.slots, in_slots))
        return meaning_loss + recipe.intent_weight * intent_loss + token_loss / tf.reduce_sum(present)

    def _intent_loss(self, meanings: tf.Tensor, intents: tf.Tensor) -> tf.Tensor:
        labelled = tf.where(intents != UNKNOWN)[:, 0]
        intents = tf.gather(intents, labelled)
        scores = self._heads["intents"](tf.gather(meanings, labelled) * _INTENT_SHARPNESS)
        is_rival = tf.gather(self._parts, intents)[:, None] == self._parts
        return _cross_entropy(tf.where(is_rival, scores, _ELSEWHERE), intents)


def _distances(found: tf.Tensor, wanted: Any) -> tf.Tensor:
    """Squared, along the last axis."""
    return tf.reduce_sum(tf.square(found - tf.cast(wanted, tf.float32)), -1)


def _cross_entropy(scores: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    """The sum over the `labels` that are known."""
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.maximum(labels, 0), scores)
    return tf.reduce_sum(losses * tf.cast(labels != UNKNOWN, tf.float32))
