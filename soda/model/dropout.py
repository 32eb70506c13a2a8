"""Dropout whose masks depend on a seed alone, so that a resumed run repeats an unbroken one."""

from typing import Any, NamedTuple

from soda.framework import tf


class Rates(NamedTuple):
    between_layers: float = 0.0
    spelling: float = 0.0  # the chance that a word's projection and characters are hidden
    word_bits: float = 0.0


class Dropout:
    """Make one for each pass. Without a `seed` [2] of int64, it drops nothing."""

    def __init__(self, seed: tf.Tensor | None = None, rates: Rates | None = None) -> None:
        self.rates = rates or Rates()
        self._seed, self._uses = seed, 0

    def mask(self, shape: Any, rate: float) -> Any:
        """Ones, with zeros at that rate."""
        if self._seed is None or not rate:
            return 1.0
        self._uses += 1
        seed = tf.add(self._seed, tf.constant([0, self._uses << 32], tf.int64))
        return tf.cast(tf.random.stateless_uniform(shape, seed) >= rate, tf.float32)

    def __call__(self, values: tf.Tensor) -> tf.Tensor:
        rate = self.rates.between_layers
        return values if self._seed is None or not rate else values * (self.mask(tf.shape(values), rate) / (1 - rate))
