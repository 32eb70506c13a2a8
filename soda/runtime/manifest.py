"""Writes the manifest and the footer that every export holds. docs/file-formats.md describes the bytes."""

import json
import struct
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import IntEnum
from itertools import accumulate
from typing import Any

from soda.core import _native
from soda.data.kinds import Kind
from soda.data.tags import Labels
from soda.runtime.functions import pack_functions
from soda.runtime.synonyms import pack_synonyms

MAGIC = b"soda-nlu"
FOOTER = struct.Struct("<4IQ8s")  # manifest offset and length, file type, format version, checksum, magic
NEVER = -1e6  # the none_score of a model that has not learned to reject
_ENTRY = struct.Struct("<4s3I")  # name, required, offset, size
_HEAD = struct.Struct("<Q5I7f")
_CACHE_LINE = 64
# A reader that does not know one of these skips it. Any other section that it does not know makes the model newer.
_OPTIONAL_SECTIONS = {"CALL", "INFO", "LOCL"}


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
    listed: Mapping[str, Sequence[str]] = field(default_factory=dict)  # slot name -> texts whose mentions are found
    about: Mapping[str, Any] = field(default_factory=dict)  # for `soda inspect`
    locale: str | None = None  # a BCP 47 tag
    exact_words: bytes = b""
    guard: bytes = b""  # its layers
    guard_rules: bytes = b""
    kept: bytes = b""  # training sentences, with their labels

    @property
    def projection_width(self) -> int:
        """d: the projection's bits, and the word table's."""
        return self.projection_bits + int.from_bytes(self.word_table[:2], "little")

    def to_bytes(self, network: bytes = b"") -> bytes:
        """`network` is a .soda file's layers."""
        labels = self.labels
        families: dict[str, int] = {}  # each name's first slot
        for index, slot in enumerate(labels.slots):
            families.setdefault(slot.name, index)
        names = [*labels.intents, *(part for slot in labels.slots for part in (slot.name, slot.role or ""))]
        synonyms = pack_synonyms(self.synonyms, families, len(labels.slots), len(names), self.listed)
        names += synonyms.values
        functions = pack_functions(labels.intents, labels.functions, families, first_string=len(names))
        return _join_sections(
            {
                "HEAD": self._head(),
                "STRS": _strings([*names, *functions.strings]),
                "SLOT": self._slots(families),
                "USES": self._intent_slots(),
                "TRAN": self.transitions.values,
                "SYNO": synonyms.own,
                "SYNG": synonyms.shared,
                "CALL": functions.section,
                # Release 1 reads only tables of whole words with a bit for each value.
                "PIEC" if any(self.word_table[2:4]) else "WORD": self.word_table,
                "XACT": self.exact_words,
                "KEPT": self.kept,
                "LOCL": (self.locale or "").encode(),
                "LANG": self._language(),
                "PAST": self._past_slots(),
                "RULE": self.guard_rules,
                "GARD": self.guard,
                "INFO": json.dumps(self.about, separators=(",", ":")).encode(),
                "NETW": network,
            }
        )

    def to_file(self) -> bytes:
        """A file without a network, with which the core decodes the scores of a Keras model."""
        return seal(MAGIC, self.to_bytes(), FileType.MANIFEST)

    def decoding_facts(self) -> bytes:
        """What decides a parse besides the network and the labels' names, for a fingerprint.

        A folder must keep the fingerprint of its exports, so a later version may add only what older models lack.
        """
        calibration = self.calibration
        facts = [
            [(slot.kind, slot.prefer) for slot in self.labels.slots],
            self.labels.intent_slots,
            [
                calibration.threshold,
                calibration.none_score,
                calibration.intent_temperature,
                calibration.slot_temperature,
            ],
            self.confined,
            self.synonyms,
            self.locale,
            *map(asdict, self.labels.functions),
            *sorted(self.listed.items()),
        ]
        tables = self.exact_words + self.guard + self.guard_rules + self.kept
        return json.dumps(facts, sort_keys=True).encode() + tables

    def _head(self) -> bytes:
        return _HEAD.pack(
            self.fingerprint,
            len(self.labels.intents),
            len(self.labels.slots),
            self.projection_bits,
            self.character_width,
            self.confined,
            self.calibration.threshold,
            self.calibration.none_score,
            self.calibration.intent_temperature,
            self.calibration.slot_temperature,
            self.transitions.scale,
            self.listed_bonus,
            self.expected_bonus,
        )

    def _slots(self, families: Mapping[str, int]) -> bytes:
        kinds = [None, *Kind]  # as soda_kind counts them
        return b"".join(struct.pack("<2H", kinds.index(slot.kind), families[slot.name]) for slot in self.labels.slots)

    def _language(self) -> bytes:
        from soda.locales.values.table import language_for  # which parsing has no need of

        return language_for(self.locale, frozenset(slot.kind for slot in self.labels.slots if slot.kind))

    def _past_slots(self) -> bytes:
        bits = sum(1 << index for index, slot in enumerate(self.labels.slots) if slot.prefer == "past")
        return bits.to_bytes((len(self.labels.slots) + 7) // 8, "little") if bits else b""

    def _intent_slots(self) -> bytes:
        row_size = (len(self.labels.slots) + 7) // 8
        rows = (sum(1 << slot for slot in used) for used in self.labels.intent_slots)
        return b"".join(row.to_bytes(row_size, "little") for row in rows)


def _strings(strings: list[str]) -> bytes:
    encoded = [string.encode() for string in strings]
    return struct.pack(f"<{len(encoded) + 2}I", len(encoded), 0, *accumulate(map(len, encoded))) + b"".join(encoded)


def _join_sections(sections: Mapping[str, bytes]) -> bytes:
    """An empty section is left out, so a model that does not use a new one still opens in an older release."""
    sections = {name: content for name, content in sections.items() if content}
    entries, body = struct.pack("<I", len(sections)), b""
    start = len(entries) + len(sections) * _ENTRY.size
    for name, content in sections.items():
        body += bytes(-(start + len(body)) % (_CACHE_LINE if name in ("NETW", "GARD") else 4))
        entries += _ENTRY.pack(name.encode(), name not in _OPTIONAL_SECTIONS, start + len(body), len(content))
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
    threshold, none_score, intent_temperature, slot_temperature, scale = _HEAD.unpack_from(sections["HEAD"])[6:11]
    calibration = Calibration(threshold, none_score, intent_temperature, slot_temperature)
    return calibration, Transitions(sections["TRAN"], scale)


def read_sections(file: bytes) -> dict[str, bytes]:
    """The manifest's sections, from a file that the core has accepted."""
    offset, length, *_ = FOOTER.unpack(file[-FOOTER.size :])
    manifest = file[offset : offset + length]
    entries = _ENTRY.iter_unpack(manifest[4 : 4 + int.from_bytes(manifest[:4], "little") * _ENTRY.size])
    return {name.decode("latin-1"): manifest[start : start + size] for name, _, start, size in entries}
