"""A model's synonyms as the manifest's sections SYNO and SYNG. docs/file-formats.md describes the bytes."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from soda.core import _native

_ENTRY = struct.Struct("<Q2I")  # key, family or group, string
# Release 1 refuses a model with SYNG as newer, which is not worth it for fewer bytes than this.
_LEAST_SAVING = 1024
ENTRY_SIZE = _ENTRY.size
_ONLY_LISTED = 0x10000  # added to the family of an entry that gives no value


class PackedSynonyms(NamedTuple):
    own: bytes  # SYNO
    shared: bytes  # SYNG
    values: list[str]  # to be added to the manifest's strings


def pack_synonyms(
    synonyms: Mapping[str, Mapping[str, str]],
    families: Mapping[str, int],
    slot_count: int,
    first_string: int,
    listed: Mapping[str, Iterable[str]] | None = None,
) -> PackedSynonyms:
    """`synonyms` goes from a slot's name to a text to its value, `listed` from a name to texts, and `families` from a
    name to its first slot."""
    listed = listed or {}
    only_listed = {
        (_native.value_key(text), families[name] + _ONLY_LISTED, 0)
        for name in listed.keys() & families.keys()
        for text in listed[name]
    }
    owners = _owners(synonyms, families)
    values = sorted({value for _, value in owners})
    strings = {value: first_string + index for index, value in enumerate(values)}

    def own_section(entries: Mapping[tuple[int, str], tuple[int, ...]]) -> bytes:
        rows = {(key, family, strings[value]) for (key, value), group in entries.items() for family in group}
        return b"".join(_ENTRY.pack(*row) for row in sorted(rows | only_listed))

    of_one = {entry: group for entry, group in owners.items() if len(group) == 1}
    of_several = {entry: group for entry, group in owners.items() if len(group) > 1}
    repeated = PackedSynonyms(own_section(owners), b"", values)
    once = PackedSynonyms(own_section(of_one), _shared_section(of_several, strings, slot_count), values)
    saving = len(repeated.own) - len(once.own) - len(once.shared)
    return once if saving >= _LEAST_SAVING else repeated


def read_values(sections: Mapping[str, bytes], slot_count: int) -> dict[int, list[str]]:
    """For each family that has synonyms, their canonical values, from a file that the core has accepted."""
    strings: dict[int, set[int]] = defaultdict(set)
    for _, family, string in _ENTRY.iter_unpack(sections.get("SYNO", b"")):
        if family < _ONLY_LISTED:
            strings[family].add(string)
    if shared := sections.get("SYNG"):
        group_size = _group_size(slot_count)
        entries = 4 + int.from_bytes(shared[:4], "little") * group_size
        by_group: dict[int, set[int]] = defaultdict(set)
        for _, group, string in _ENTRY.iter_unpack(shared[entries:]):
            by_group[group].add(string)
        for group, found in by_group.items():
            members = int.from_bytes(shared[4 + group * group_size : 4 + (group + 1) * group_size], "little")
            for family in range(slot_count):
                if members >> family & 1:
                    strings[family] |= found
    return {family: sorted(_string(sections["STRS"], each) for each in found) for family, found in strings.items()}


def _string(section: bytes, index: int) -> str:
    """STRS has a count, where each string starts and the last ends, and then the strings."""
    first = 4 * (int.from_bytes(section[:4], "little") + 2)
    start, end = struct.unpack_from("<2I", section, 4 + 4 * index)
    return section[first + start : first + end].decode()


def _group_size(slot_count: int) -> int:
    return 4 * ((slot_count + 31) // 32)


def _owners(
    synonyms: Mapping[str, Mapping[str, str]], families: Mapping[str, int]
) -> dict[tuple[int, str], tuple[int, ...]]:
    """For each key and value, the families that have it. Of a slot's texts with one key, the first in order counts."""
    owners: dict[tuple[int, str], tuple[int, ...]] = defaultdict(tuple)
    for name, family in families.items():
        by_key: dict[int, str] = {}
        for text, value in sorted(synonyms.get(name, {}).items()):
            if key := _native.value_key(text):
                by_key.setdefault(key, value)
        for entry in by_key.items():
            owners[entry] += (family,)
    return owners


def _shared_section(
    entries: Mapping[tuple[int, str], tuple[int, ...]], strings: Mapping[str, int], slot_count: int
) -> bytes:
    groups = {group: index for index, group in enumerate(sorted(set(entries.values())))}
    group_size = _group_size(slot_count)
    members = b"".join(sum(1 << family for family in group).to_bytes(group_size, "little") for group in groups)
    rows = sorted((key, groups[group], strings[value]) for (key, value), group in entries.items())
    return struct.pack("<I", len(groups)) + members + b"".join(_ENTRY.pack(*row) for row in rows)
