"""Writes the manifest and the footer that every export holds. docs/file-formats.md describes the bytes."""

import json
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import accumulate
from typing import Any

from soda.core import _native
from soda.data.kinds import Kind
from soda.data.tags import Labels

MAGIC = b"soda-nlu"
FOOTER = struct.Struct("<4IQ8s")  # manifest offset and length, file type, format version, checksum, magic
NEVER = -1e6  # the none_score of a model that has not learned to reject
_ENTRY = struct.Struct("<4s3I")  # name, required, offset, size
_HEAD = struct.Struct("<Q5I7f")
_CACHE_LINE = 64


class FileType(IntEnum):
    SODA = 0
    TFLITE = 1
    ONNX = 2
    MANIFEST = 3  # no network: the scores come from elsewhere


@dataclass(frozen=True)
class Calibration:
    threshold: float = 0.0
    none_score: float = NEVER  # competes with the intents' scores
    intent_temperature: float = 1.0
    slot_temperature: float = 1.0


@dataclass(frozen=True)
class Transitions:
    """The legal transitions as int8, laid out as the core's soda_transitions."""

    values: bytes
    scale: float


@dataclass(frozen=True)
class Manifest:
    labels: Labels
    transitions: Transitions
    calibration: Calibration = Calibration()
    fingerprint: int = 0
    projection_bits: int = 1
    character_width: int = 1
    word_table: bytes = b""
    confined: bool = True  # a parse has only the slots that its intent had in training
    listed_bonus: float = 5.0
    expected_bonus: float = 6.0
    synonyms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # slot name -> text -> value
    about: Mapping[str, Any] = field(default_factory=dict)  # for `soda inspect`

    @property
    def projection_width(self) -> int:
        """d: the projection's bits, and the word table's."""
        return self.projection_bits + int.from_bytes(self.word_table[:4], "little")

    def to_bytes(self, network: bytes = b"") -> bytes:
        """`network` is a .soda file's layers."""
        labels, calibration = self.labels, self.calibration
        head = _HEAD.pack(
            *(self.fingerprint, len(labels.intents), len(labels.slots), self.projection_bits, self.character_width),
            *(self.confined, calibration.threshold, calibration.none_score, calibration.intent_temperature),
            *(calibration.slot_temperature, self.transitions.scale, self.listed_bonus, self.expected_bonus),
        )
        families: dict[str, int] = {}
        slots = b"".join(
            struct.pack("<2H", [None, *Kind].index(slot.kind), families.setdefault(slot.name, index))
            for index, slot in enumerate(labels.slots)
        )
        row_size = -(-len(labels.slots) // 8)
        uses = b"".join(sum(1 << slot for slot in used).to_bytes(row_size, "little") for used in labels.intent_slots)
        names = [*labels.intents, *(part for slot in labels.slots for part in (slot.name, slot.role or ""))]
        synonyms, values = self._synonyms(families, len(names))
        return _join_sections(
            {
                "HEAD": head,
                "STRS": _strings([*names, *values]),
                "SLOT": slots,
                "USES": uses,
                "TRAN": self.transitions.values,
                "SYNO": synonyms,
                "WORD": self.word_table,
                "INFO": json.dumps(self.about, separators=(",", ":")).encode(),
                "NETW": network,
            }
        )

    def to_file(self) -> bytes:
        """A file without a network, with which the core decodes the scores of a Keras model."""
        return seal(MAGIC, self.to_bytes(), FileType.MANIFEST)

    def _synonyms(self, families: Mapping[str, int], first_string: int) -> tuple[bytes, list[str]]:
        entries: dict[tuple[int, int], str] = {}
        for name, family in families.items():
            for text, value in sorted(self.synonyms.get(name, {}).items()):
                if key := _native.value_key(text):
                    entries.setdefault((key, family), value)
        strings = {value: first_string + index for index, value in enumerate(sorted(set(entries.values())))}
        packed = b"".join(struct.pack("<Q2I", *place, strings[value]) for place, value in sorted(entries.items()))
        return packed, list(strings)


def _strings(strings: list[str]) -> bytes:
    encoded = [string.encode() for string in strings]
    return struct.pack(f"<{len(encoded) + 2}I", len(encoded), 0, *accumulate(map(len, encoded))) + b"".join(encoded)


def _join_sections(sections: Mapping[str, bytes]) -> bytes:
    sections = {name: content for name, content in sections.items() if content}
    entries, body = struct.pack("<I", len(sections)), b""
    start = len(entries) + len(sections) * _ENTRY.size
    for name, content in sections.items():
        body += bytes(-(start + len(body)) % (_CACHE_LINE if name == "NETW" else 4))
        entries += _ENTRY.pack(name.encode(), name != "INFO", start + len(body), len(content))
        body += content
    return entries + body + bytes(-len(body) % 4)


def sealed_size(start_size: int, manifest: bytes) -> int:
    """The size of what `seal` makes from a start of that size."""
    return start_size + -start_size % _CACHE_LINE + len(manifest) + FOOTER.size


def seal(start: bytes, manifest: bytes, file_type: FileType) -> bytes:
    """A whole file: `start`, which holds MAGIC in its first kilobyte, then the manifest and the footer."""
    start += bytes(-len(start) % _CACHE_LINE)
    checked = start + manifest + struct.pack("<4I", len(start), len(manifest), file_type, _native.FORMAT_VERSION)
    return checked + struct.pack("<Q", _native.checksum(checked)) + MAGIC


def read_decoding(file: bytes) -> tuple[Calibration, Transitions]:
    """What turns a network's scores into probabilities, from a file that the core has accepted."""
    sections = read_sections(file)
    *calibration, scale = _HEAD.unpack_from(sections["HEAD"])[6:11]
    return Calibration(*calibration), Transitions(sections["TRAN"], scale)


def read_sections(file: bytes) -> dict[str, bytes]:
    """The manifest's sections, from a file that the core has accepted."""
    offset, length, *_ = FOOTER.unpack(file[-FOOTER.size :])
    manifest = file[offset : offset + length]
    entries = _ENTRY.iter_unpack(manifest[4 : 4 + int.from_bytes(manifest[:4], "little") * _ENTRY.size])
    return {name.decode("latin-1"): manifest[start : start + size] for name, _, start, size in entries}
