"""The presets: each is an architecture with the recipe that trains it from nothing."""

from dataclasses import dataclass, replace

from soda.model.architecture import Architecture
from soda.training.recipe import Recipe


@dataclass(frozen=True)
class Settings(Recipe, Architecture):
    """Every key of `--set`. A network takes only the architecture, and a learner only the recipe."""


_BASE = Settings(
    projection_bits=256,
    word_bits=160,
    kilobytes=850,
    character_filters=0,
    conditioning="bottleneck",
    embedding_size=160,
    lstm_layers=1,
    lstm_units=96,
    attention_size=0,
    confined=True,
    epochs=0,
    patience=0,
    batch_size=32,
    learning_rate=5e-3,
    weight_decay=0.05,
    dropout=0.2,
    projection_dropout=0.2,
    word_dropout=0.05,
    bag_weight=2.4,
    swaps=0.6,
    novel_words=0.3,
    similar_words=0.12,
    typos=0.03,
    unrelated=0.15,
    adaptive=True,
    keep_sentences=True,
)
DEFAULT_PRESET = "base"
PRESETS = {
    "paper": Settings(),
    "large": replace(_BASE, word_bits=192, kilobytes=4000, learning_rate=3e-3, embedding_size=320, lstm_units=160),
    "base": _BASE,
    "small": replace(
        _BASE, projection_bits=192, word_bits=64, kilobytes=256, learning_rate=7e-3, embedding_size=96, lstm_units=64
    ),
    "tiny": replace(
        _BASE,
        projection_bits=192,
        word_bits=32,
        kilobytes=64,
        learning_rate=1e-2,
        embedding_size=48,
        lstm_units=32,
        crf="shared",
    ),
}


def tuned_from_encoder(settings: Settings) -> Settings:
    """The heads have few steps to learn in. The encoder takes small ones, or it would forget what it knows."""
    return replace(
        settings,
        learning_rate=3 * settings.learning_rate,
        encoder_rate=0.1,
        weight_decay=0.03,
        dropout=0.17,
        projection_dropout=0.17,
        word_dropout=0.04,
        bag_weight=0.0,
        similar_words=0.08,
        exact_words=4.0,
        guard=True,
    )
