"""Packs the sentences that a model keeps with their labels. docs/file-formats.md describes the bytes."""

import struct
from collections.abc import Iterable

from soda.core import _native
from soda.data.tags import UNKNOWN_INTENT, Tagged

_MIXER, _ANY_INTENT = 0x9E3779B97F4A7C15, 0xFFFF  # as in the core's kept_sentences.c
_ENTRY = struct.Struct("<QI")  # the sentence's key, and the place of its labelling


def sentence_key(words: Iterable[str]) -> int:
    """Of folded words."""
    key = 0
    for word in words:
        key = (key ^ key >> 32 ^ _native.word_key(word)) * _MIXER % 2**64
    return key


def pack_kept(sentences: Iterable[Tagged]) -> bytes:
    """Sentences with the same labelling share it."""
    by_key = {sentence_key(sentence.words): _labelling(sentence) for sentence in sentences}
    if not by_key:
        return b""
    entries = []
    places: dict[bytes, int] = {}
    size = 4 + len(by_key) * _ENTRY.size
    for key, labelling in sorted(by_key.items()):
        if labelling not in places:
            places[labelling] = size // 4
            size += len(labelling)
        entries.append(_ENTRY.pack(key, places[labelling]))
    return struct.pack("<I", len(entries)) + b"".join(entries) + b"".join(places)


def kept_keys(table: bytes) -> set[int]:
    count = int.from_bytes(table[:4], "little")
    return {key for key, _ in _ENTRY.iter_unpack(table[4 : 4 + count * _ENTRY.size])}


def _labelling(sentence: Tagged) -> bytes:
    spans = [slot << 20 | first << 10 | last for slot, first, last in sentence.spans]
    intent = _ANY_INTENT if sentence.intent == UNKNOWN_INTENT else sentence.intent
    return struct.pack(f"<2H{len(spans)}I", intent, len(spans), *spans)
