"""How a network is trained. docs/presets.md explains each setting, and the defaults are the paper's."""

from dataclasses import dataclass

from soda.adjustable import Adjustable, number


@dataclass(frozen=True)
class Recipe(Adjustable):
    epochs: int = number(20, 0, 100_000)
    patience: int = number(5, 0, 100_000)
    batch_size: int = number(20, 1, 4096)
    learning_rate: float = number(1e-3, 1e-6, 0.1)
    encoder_rate: float = number(1.0, 0, 10)
    weight_decay: float = number(0.0, 0, 1)
    dropout: float = number(0.3, 0, 0.9)
    projection_dropout: float = number(0.0, 0, 0.9)
    word_dropout: float = number(0.0, 0, 0.9)
    intent_weight: float = number(1.0, 0, 100)
    bag_weight: float = number(0.0, 0, 100)
    swaps: float = number(0.0, 0, 1)
    novel_words: float = number(0.0, 0, 1)
    similar_words: float = number(0.0, 0, 1)
    typos: float = number(0.0, 0, 1)
    unrelated: float = number(0.0, 0, 1)
    exact_words: float = number(0.0, 0, 100)
    adaptive: bool = False
    guard: bool = False
    keep_sentences: bool = False
