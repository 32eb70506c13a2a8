"""The shape of a network. docs/presets.md explains each setting, and the defaults are the paper's."""

from dataclasses import dataclass, fields

from soda.adjustable import Adjustable, choice, number
from soda.errors import SettingError


@dataclass(frozen=True)
class EncoderShape(Adjustable):
    """All that a pretrained encoder fixes. The engine reads four columns at a time, hence the steps."""

    projection_bits: int = number(300, 4, 2048, step=4)
    word_bits: int = number(0, 0, 192, step=8)
    character_filters: int = number(32, 0, 512, step=4)
    character_size: int = number(16, 4, 64, step=4)
    character_width: int = number(16, 1, 64)
    conditioning: str = choice("dense", "hadamard", "bottleneck")
    embedding_size: int = number(300, 4, 2048, step=4)
    lstm_layers: int = number(2, 1, 4)
    lstm_units: int = number(100, 4, 1024, step=4)
    attention_size: int = number(100, 0, 1024, step=4)
    attention_heads: int = number(4, 1, 64)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.attention_size % self.attention_heads:
            raise SettingError(
                f"attention_size must be a multiple of attention_heads, which is {self.attention_heads}."
            )

    @property
    def encoder_shape(self) -> "EncoderShape":
        """Without what a subclass adds."""
        return EncoderShape(**{each.name: getattr(self, each.name) for each in fields(EncoderShape)})

    @property
    def state_size(self) -> int:
        """What the heads see of a token: after a bottleneck every layer, and in the paper the last BiLSTM's output."""
        if self.conditioning == "bottleneck":
            return self.embedding_size + self.lstm_layers * 2 * self.lstm_units + self.attention_size
        return 2 * self.lstm_units + self.attention_size


@dataclass(frozen=True)
class Architecture(EncoderShape):
    """The encoder, the heads, and the size of the file."""

    kilobytes: int = number(0, 0, 100_000)
    crf: str = choice("full", "shared", "none")
    confined: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.word_bits and not self.kilobytes:
            raise SettingError("With word_bits, set kilobytes too: the words take the room that the network leaves.")
