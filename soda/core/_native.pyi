from types import ModuleType
from typing import Any, TypedDict, final

FORMAT_VERSION: int

_Now = tuple[int, int, int, int, int, int]
# Options by name, of which None means the default, and what index_values gave. A list is a tuple.
_Options = tuple[dict[str, Any], object]

class _Slot(TypedDict):
    name: str
    role: str | None
    kind: Any

class _Description(TypedDict):
    format: str  # soda, tflite, onnx or manifest
    format_version: int
    fingerprint: str
    threshold: float
    projection_width: int
    character_width: int
    needs_clock: bool
    intents: tuple[str, ...]
    slots: tuple[_Slot, ...]

@final
class Model:
    def __new__(cls, file: bytes, results: ModuleType, /) -> Model:
        """`results` has a dataclass with slots for each record that host/fields.c writes."""

    def describe(self) -> _Description: ...
    def encode(self, text: str, /) -> tuple[int, bytes, bytes]:
        """T, the projection [T, d] of float32, and the characters [T, C] of int32."""

    def commands(self, text: str, /) -> tuple[str, ...]:
        """The text of each of its commands, which another runtime is to score. Usually that is the text itself."""

    def parse(self, text: str, options: _Options | None, tag_scores: bytes = ..., intent_scores: bytes = ..., /) -> Any:
        """Runs the engine or, if it is given float32 scores, decodes those: each command's, one after another."""

    def parse_many(self, texts: tuple[str, ...], options: _Options | None, /) -> list[Any]:
        """Runs the engine on each text."""

    def check_options(self, options: _Options, /) -> None: ...
    def index_values(self, *lists: tuple[str, bool, tuple[str, ...], tuple[str, ...]]) -> object:
        """Each list is a slot's name, whether it is closed, its texts and their values."""

def tokenize(text: str, /) -> list[tuple[str, int, int]]: ...
def word_key(folded_word: str, /) -> int: ...
def value_key(text: str, /) -> int: ...
def checksum(content: bytes, /) -> int: ...
def resolve(
    kind: str, text: str, language: bytes, now: _Now | None, prefers_past: bool, /
) -> tuple[int | float | str, str | None] | None:
    """The value and its unit. `language` is empty for the library's own English."""

def hash_spelling(text: str, /) -> tuple[int, int]:
    """The hash by which a language finds these words, and their length in bytes when folded. Both are 0 for none."""

def value_meanings() -> str:
    """The names in values/words/meanings.h, in order, with spaces between."""

def instruction_set() -> str: ...
