"""The layers of SoDA's network. B is the batch, T the tokens of its longest sentence, and W its distinct words."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from soda.framework import keras, tf
from soda.model.lstm import lstm, quick_lstm


class Layer(keras.layers.Layer):
    """Makes its weights at once, from the network's generator, so that a seed fixes them."""

    def __init__(self, rng: np.random.Generator, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._rng = rng
        self.built = True

    def weight(self, name: str, values: Any) -> keras.Variable:
        values = np.asarray(values, np.float32)
        return self.add_weight(name=name, shape=values.shape, initializer=lambda *_, **__: values)

    def matrix(self, name: str, *shape: int) -> keras.Variable:
        limit = np.sqrt(6 / (shape[-2] + shape[-1]))
        return self.weight(name, self._rng.uniform(-limit, limit, shape))


def named_weights(layers: Iterable[keras.layers.Layer]) -> dict[str, keras.Variable]:
    """By names such as "cnn/filters/kernel", which are part of the training folder's format."""
    found: dict[str, keras.Variable] = {}
    paths = [(layer.name, layer) for layer in layers]
    for path, layer in paths:  # grows as it goes
        inner = [each for each in vars(layer).values() if isinstance(each, keras.layers.Layer)]
        paths += [(f"{path}/{each.name}", each) for each in inner]
        taken = {id(weight) for each in inner for weight in each.weights}
        found |= {f"{path}/{weight.name}": weight for weight in layer.weights if id(weight) not in taken}
    return found


def affine(values: tf.Tensor, kernel: Any, bias: Any) -> tf.Tensor:
    """From [..., inputs] to [..., size], as one matrix product."""
    inputs, size = kernel.shape
    flat = tf.nn.bias_add(tf.matmul(tf.reshape(values, (-1, inputs)), kernel), bias)
    return tf.reshape(flat, [*tf.unstack(tf.shape(values))[:-1], size])


class Dense(Layer):
    def __init__(self, rng: np.random.Generator, inputs: int, size: int, **kwargs: Any) -> None:
        super().__init__(rng, **kwargs)
        self.kernel = self.matrix("kernel", inputs, size)
        self.bias = self.weight("bias", np.zeros(size))

    def call(self, values: tf.Tensor) -> tf.Tensor:
        return affine(values, self.kernel, self.bias)


class Hadamard(Layer):
    """The paper's cheap conditioning: a weight and a bias for each bit of the projection."""

    def __init__(self, rng: np.random.Generator, size: int, **kwargs: Any) -> None:
        super().__init__(rng, **kwargs)
        self.gain = self.weight("gain", np.ones(size))
        self.bias = self.weight("bias", np.zeros(size))

    def call(self, values: tf.Tensor) -> tf.Tensor:
        return values * self.gain + self.bias


class CharacterCNN(Layer):
    def __init__(self, rng: np.random.Generator, size: int, filters: int, **kwargs: Any) -> None:
        super().__init__(rng, **kwargs)
        self.embeddings = self.weight("embeddings", rng.uniform(-1, 1, (255, size)) * np.sqrt(3 / size))
        self.filters = Dense(rng, 3 * size, filters, name="filters")

    def call(self, characters: tf.Tensor) -> tf.Tensor:
        """From ids [W, C], where 0 is padding, to [W, filters]."""
        table = tf.pad(self.embeddings, [(1, 0), (0, 0)])  # [256, size]
        embedded = tf.gather(table, tf.pad(characters, [(0, 0), (1, 1)]))  # [W, 1 + C + 1, size]
        windows = tf.concat([embedded[:, :-2], embedded[:, 1:-1], embedded[:, 2:]], 2)  # [W, C, 3 * size]
        return tf.tanh(tf.reduce_max(self.filters(windows), 1))


class BiLSTM(Layer):
    def __init__(self, rng: np.random.Generator, inputs: int, units: int, **kwargs: Any) -> None:
        super().__init__(rng, **kwargs)
        # A network that starts from nothing keeps TensorFlow's gradient, so that a seed gives the weights it gave.
        self.is_quick = False
        ways = ("forward", "backward")
        # The rows are the inputs, then the state. The columns are the input, forget, candidate and output gates.
        self.kernels = [self.matrix(f"{way}_kernel", inputs + units, 4 * units) for way in ways]
        self.biases = [self.weight(f"{way}_bias", np.repeat([0, 1, 0, 0], units)) for way in ways]

    def call(self, values: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
        """From [B, T, inputs] to [B, T, 2 * units]. Padding comes last in both directions, so it changes nothing."""
        values = tf.transpose(values, (1, 0, 2))
        forward = self._run(values, 0)
        backward = tf.reverse_sequence(self._run(tf.reverse_sequence(values, lengths, 0, 1), 1), lengths, 0, 1)
        return tf.transpose(tf.concat([forward, backward], 2), (1, 0, 2))

    def _run(self, values: tf.Tensor, way: int) -> tf.Tensor:
        run = quick_lstm if self.is_quick else lstm
        return run(values, _candidate_second(self.kernels[way]), _candidate_second(self.biases[way]))


def _candidate_second(gates: tf.Tensor) -> tf.Tensor:
    entry, forget, candidate, output = tf.split(gates, 4, -1)
    return tf.concat([entry, candidate, forget, output], -1)


class SelfAttention(Layer):
    def __init__(self, rng: np.random.Generator, inputs: int, size: int, heads: int, **kwargs: Any) -> None:
        super().__init__(rng, **kwargs)
        self.size, self.heads = size, heads
        self.projections = Dense(rng, inputs, 3 * size, name="projections")

    def call(self, values: tf.Tensor, present: tf.Tensor) -> tf.Tensor:
        """From [B, T, inputs] to [B, T, size]. `present` [B, T] is 1 for a token and 0 for padding."""
        batch, tokens, depth = tf.shape(values)[0], tf.shape(values)[1], self.size // self.heads
        projected = tf.reshape(self.projections(values), (batch, tokens, 3, self.heads, depth))
        queries, keys, contents = tf.unstack(tf.transpose(projected, (2, 0, 3, 1, 4)), 3)  # [B, heads, T, depth] each
        scores = tf.matmul(queries, keys, transpose_b=True) * depth**-0.5 + (present[:, None, None] - 1) * 1e9
        context = tf.transpose(tf.matmul(tf.nn.softmax(scores), contents), (0, 2, 1, 3))
        # tanh keeps this, like every other activation, within the range that the engine's int8 covers.
        return tf.tanh(tf.reshape(context, (batch, tokens, self.size)))


def pool(values: tf.Tensor, present: tf.Tensor) -> tf.Tensor:
    """From [B, T, size] to [B, 2 * size]: each column's maximum, then its mean."""
    present = present[..., None]
    mean = tf.reduce_sum(values * present, 1) / tf.reduce_sum(present, 1)
    return tf.concat([tf.reduce_max(values + (present - 1) * 1e3, 1), mean], 1)
