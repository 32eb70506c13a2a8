"""The tokenizer and the projection as TensorFlow ops. Importing this registers them, as a SavedModel needs."""

from importlib.util import find_spec

import numpy as np

from soda.errors import SodaError
from soda.framework import tf

_library = find_spec("soda.core._tensorflow_op")
if _library is None:
    raise SodaError("SoDA's TensorFlow op is built only on Linux and macOS. On Windows, train under WSL.")
_ops = tf.load_op_library(_library.origin)


def tokenize(texts: tf.Tensor) -> tuple[tf.RaggedTensor, tf.RaggedTensor]:
    """From [N] sentences, the folded words [N, (T)] and their start and end in bytes [N, (T), 2]."""
    words, offsets, lengths = _ops.soda_tokenize(texts)
    lengths = tf.ensure_shape(lengths, [None])
    return (
        tf.RaggedTensor.from_row_lengths(tf.ensure_shape(words, [None]), lengths),
        tf.RaggedTensor.from_row_lengths(tf.ensure_shape(offsets, [None, 2]), lengths),
    )


def project(
    words: tf.Tensor, bits: int, width: int, word_table: bytes = b"", one: int = 1
) -> tuple[tf.Tensor, tf.Tensor]:
    """From [W] folded words, the projection [W, bits + the table's values] and the characters [W, width].

    The projection is int8, in which `one` stands for 1. That is 1 or, for a table with values between, 127.
    """
    projection, characters = _ops.soda_project(words, [bits, width, one], np.frombuffer(word_table, np.uint8))
    table_bits = int.from_bytes(word_table[:2], "little")
    return tf.ensure_shape(projection, [None, bits + table_bits]), tf.ensure_shape(characters, [None, width])


def exact_word_scores(texts: tf.Tensor, intents: int, table: bytes) -> tf.Tensor:
    """From [N] sentences, what their exact words add to the intents' scores: [N, intents]."""
    return tf.ensure_shape(_ops.soda_exact_words(texts, intents, np.frombuffer(table, np.uint8)), [None, intents])
