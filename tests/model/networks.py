"""Narrow networks of every shape that the settings allow."""

from soda.model.settings import Settings

_NARROW = Settings(projection_bits=40, character_filters=8, embedding_size=24, lstm_units=12, attention_size=8)
SHAPES = {
    "paper": _NARROW,
    "hadamard": _NARROW.changed(["conditioning=hadamard", "crf=none"]),
    "bare": _NARROW.changed(["character_filters=0", "attention_size=0", "lstm_layers=1", "crf=shared"]),
    "bottleneck": _NARROW.changed(["conditioning=bottleneck", "confined=true"]),
}
