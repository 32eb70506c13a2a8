"""The guard: a second, small network that reads a sentence before the model's own does. No TensorFlow.

It knows nothing of an app's intents. It tells where commands begin, how each is meant, and which words are ruled out.
"""

from dataclasses import replace
from enum import IntEnum

from soda.model.architecture import EncoderShape
from soda.model.folding import fold
from soda.model.packing import packed
from soda.model.weights import Weights


class Mood(IntEnum):
    COMMAND = 0  # something is to be done
    QUESTION = 1  # something is to be told or shown
    NEGATED = 2  # something is not to be done
    REPORT = 3  # nothing is asked for
    # Something is not to be cancelled or stopped. An intent that takes "I don't need the taxi" must not take that.
    NEGATED_UNDOING = 4


# A token's scores, as in the core's guard.h. The moods' follow.
BEGINS_COMMAND, JOINS_COMMANDS, IS_RULED_OUT, FIRST_MOOD = range(4)
SCORES = FIRST_MOOD + len(Mood)


def guard_shape(encoder: EncoderShape, embedding_size: int, lstm_units: int) -> EncoderShape:
    """A guard reads the same projection and word codes as the encoder."""
    return replace(
        encoder.encoder_shape,
        character_filters=0,
        conditioning="bottleneck",
        embedding_size=embedding_size,
        lstm_layers=1,
        lstm_units=lstm_units,
        attention_size=0,
    )


def shape_of(guard: Weights, encoder: EncoderShape) -> EncoderShape:
    return guard_shape(encoder, len(guard["conditioning/bias"]), len(guard["lstm_0/forward_bias"]) // 4)


def packed_guard(guard: Weights, encoder: EncoderShape) -> bytes:
    """As a model's manifest holds it."""
    return packed(fold(shape_of(guard, encoder), guard))
