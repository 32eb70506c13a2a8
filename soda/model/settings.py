"""What can be set about a network and its training, and the presets."""

from dataclasses import dataclass, replace

from soda.adjustable import Adjustable, choice, number
from soda.errors import SettingError


@dataclass(frozen=True)
class Settings(Adjustable):
    """The defaults are the paper's model and recipe. docs/presets.md explains each setting.

    The engine reads four columns at a time, hence the steps.
    """

    projection_bits: int = number(300, 4, 2048, step=4)
    word_bits: int = number(0, 0, 192, step=8)
    kilobytes: int = number(0, 0, 100_000)
    character_filters: int = number(32, 0, 512, step=4)
    character_size: int = number(16, 4, 64, step=4)
    character_width: int = number(16, 1, 64)
    conditioning: str = choice("dense", "hadamard", "bottleneck")
    embedding_size: int = number(300, 4, 2048, step=4)
    lstm_layers: int = number(2, 1, 4)
    lstm_units: int = number(100, 4, 1024, step=4)
    attention_size: int = number(100, 0, 1024, step=4)
    attention_heads: int = number(4, 1, 64)
    crf: str = choice("full", "shared", "none")
    confined: bool = False

    epochs: int = number(20, 0, 100_000)
    patience: int = number(5, 0, 100_000)
    batch_size: int = number(20, 1, 4096)
    learning_rate: float = number(1e-3, 1e-6, 0.1)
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
    adaptive: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.attention_size % self.attention_heads:
            raise SettingError(
                f"attention_size must be a multiple of attention_heads, which is {self.attention_heads}."
            )
        if self.word_bits and not self.kilobytes:
            raise SettingError("With word_bits, set kilobytes too: the words take the room that the network leaves.")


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
)
PRESETS = {
    "paper": Settings(),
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
