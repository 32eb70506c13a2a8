"""What can be set about pretraining."""

from dataclasses import dataclass

from soda.adjustable import Adjustable, number

PRETRAINED_PRESETS = ("large", "base", "small", "tiny")
ENGLISH_TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class PretrainingRecipe(Adjustable):
    """docs/encoders.md explains each setting."""

    epochs: int = number(6, 1, 10_000)
    batch_size: int = number(256, 1, 4096)
    learning_rate: float = number(8e-3, 1e-6, 0.1)
    weight_decay: float = number(0.02, 0, 1)
    word_rate: float = number(0.1, 0, 1)
    projection_dropout: float = number(0.1, 0, 0.9)
    word_dropout: float = number(0.02, 0, 0.9)
    typos: float = number(0.015, 0, 1)
    word_state_weight: float = number(0.7, 0, 100)
    intent_weight: float = number(0.08, 0, 100)
    slot_weight: float = number(0.5, 0, 100)
    capital_weight: float = number(0.2, 0, 100)
    guard_steps: int = number(5000, 0, 1_000_000)
