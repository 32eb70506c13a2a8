from typing import Any, final

FORMAT_VERSION: int

_Now = tuple[int, int, int, int, int, int]
# The allowed intents as uint32 indices, the expected slot, a threshold or -1, now, and what index_values gave.
_Options = tuple[bytes | None, str | None, float, _Now | None, object]
_SlotLabel = tuple[str, str | None, str | None]  # name, role, kind

@final
class Model:
    def __new__(cls, file: bytes, parse: type, ranked_intent: type, slot: type, resolved: type, /) -> Model: ...
    def describe(self) -> tuple[int, int, int, tuple[str, ...], tuple[_SlotLabel, ...], int, int, float]:
        """The fingerprint, format version, file type, intents, slots, d, C and threshold."""

    def encode(self, text: str, /) -> tuple[int, bytes, bytes]:
        """T, the projection [T, d] of float32, and the characters [T, C] of int32."""

    def parse(self, text: str, options: _Options | None, tag_scores: bytes = ..., intent_scores: bytes = ..., /) -> Any:
        """Runs the engine or, if it is given float32 scores, decodes those."""

    def parse_many(self, texts: tuple[str, ...], options: _Options | None, /) -> list[Any]:
        """Runs the engine on each text."""

    def index_values(self, *lists: tuple[str, bool, tuple[str, ...], tuple[str, ...]]) -> object:
        """Each list is a slot's name, whether it is closed, its texts and their values."""

def tokenize(text: str, /) -> list[tuple[str, int, int]]: ...
def word_key(folded_word: str, /) -> int: ...
def value_key(text: str, /) -> int: ...
def checksum(content: bytes, /) -> int: ...
def resolve(kind: int, text: str, now: _Now | None, /) -> int | float | str | None: ...
def instruction_set() -> str: ...
