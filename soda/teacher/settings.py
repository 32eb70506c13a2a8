"""What can be set about a teacher and its training."""

import math
from dataclasses import dataclass, replace

from soda.adjustable import Adjustable, number

DEFAULT_ENCODER = "google-bert/bert-base-uncased"
_BASE_RATE, _BASE_SIZE = 5e-5, 12 * 768  # the paper's rate, for BERT-base's layers and width


@dataclass(frozen=True)
class TeacherSettings(Adjustable):
    """docs/teacher-and-server.md explains each setting. The first four are the paper's ablations."""

    wordpiece_attention: bool = True
    intent_feature: bool = True
    crf: bool = True
    intents: bool = True

    epochs: int = number(0, 0, 100_000)
    batch_size: int = number(16, 1, 4096)
    learning_rate: float = number(0.0, 0, 0.1)
    dropout: float = number(0.1, 0, 0.9)
    swaps: float = number(0.5, 0, 1)
    novel_words: float = number(0.3, 0, 1)
    unrelated: float = number(0.1, 0, 1)
    bfloat16: bool = False

    def settled(self, sentences: int, layers: int, width: int) -> "TeacherSettings":
        """With each 0 that stands for "choose" chosen: less data takes more epochs, a smaller encoder a higher rate."""
        return replace(
            self,
            epochs=self.epochs or min(60, math.ceil(math.sqrt(250_000 / sentences))),
            learning_rate=self.learning_rate or min(2e-3, _BASE_RATE * _BASE_SIZE / (layers * width)),
        )
