"""Writes the core's Unicode tables from the text rules in soda.features.reference.

Run: python -m tools.unicode_tables
"""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, islice
from pathlib import Path

import unicodedata2 as unicode

from soda.features.reference import UNICODE_VERSION, fold_character, role

TARGET = Path(__file__).parent.parent / "soda" / "core" / "text" / "unicode_tables.h"
ENTRIES_PER_BLOCK = 24  # that are spelled out; this and the next bound the time of a look-up
KEYS_PER_BLOCK = 96
# Symbols, compatibility forms and the rarer scripts. Their blocks are this many times as long, which saves bytes.
RARE = (
    range(0x1D00, 0x1E00),
    range(0x1F00, 0x2000),
    range(0x2100, 0x2E00),
    range(0x2E80, 0x3000),
    range(0x3200, 0x3400),
    range(0xA000, 0xAC00),
    range(0xF900, 0xFE00),
    range(0x10000, 0x110000),
)
RARE_FACTOR = 8
WIDE_GAP = 256  # characters in a row that fold to themselves, as those of whole scripts do
END = 0x110000
NEXT_CHARACTER, REPEAT = 0, 1  # the heads that unicode.c describes
ORDER_BITS = 4
HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)  # decomposed by arithmetic
SURROGATES = range(0xD800, 0xE000)

Fold = tuple[int, list[int]]  # a character, and those that it folds to
Run = tuple[int, int, int]  # its first character, and the role and the combining class of all of it
Block = tuple[int, bytes]  # with its first character


def block_factor(first: int) -> int:
    return RARE_FACTOR if any(first in each for each in RARE) else 1


def next_common(first: int) -> int:
    """Where a block must end, if it starts among rare characters."""
    return next((each.stop for each in RARE if first in each), END)


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def property_blocks(runs: list[Run]) -> Iterator[Block]:
    ends = [first for first, _, _ in runs[1:]] + [END]
    packed = [
        varint((end - first) << 4 | bool(order) << 3 | kind) + bytes([order] if order else [])
        for (first, kind, order), end in zip(runs, ends, strict=True)
    ]
    at = 0
    while at < len(runs):
        first = runs[at][0]
        most = runs[at : at + ENTRIES_PER_BLOCK * block_factor(first)]
        count = sum(run[0] < next_common(first) for run in most)
        yield first, b"".join(packed[at : at + count])
        at += count


def bits(number: int, count: int) -> str:
    """The lowest first."""
    return "".join(str(number >> place & 1) for place in range(count))


def golomb(number: int, order: int = 0) -> str:
    """The exponential Golomb code."""
    zeros = ((number >> order) + 1).bit_length() - 1
    return "0" * zeros + "1" + bits(number - (((1 << zeros) - 1) << order), zeros + order)


def best_order(numbers: list[int]) -> int:
    return min(range(1 << ORDER_BITS), key=lambda order: sum(len(golomb(number, order)) for number in numbers))


def steps(folds: list[Fold]) -> Iterator[tuple[int, list[int]]]:
    """Each fold as its steps from the one before: that of its character, and the zigzag step of each part."""
    last_code = folds[0][0] - 1
    last_parts: dict[int, int] = {}
    for code, parts in folds:
        signed = [part - last_parts.get(place, 0) for place, part in enumerate(parts)]
        yield code - last_code, [step * 2 if step >= 0 else -step * 2 - 1 for step in signed]
        last_code = code
        last_parts.update(enumerate(parts))


def pack_folds(folds: list[Fold], next_code: int) -> bytes:
    entries = [(code_step, parts, len(list(run))) for (code_step, parts), run in groupby(steps(folds))]
    first_order = best_order([parts[0] for _, parts, _ in entries])
    later_order = best_order([part for _, parts, _ in entries for part in parts[1:]])
    packed = bits(first_order, ORDER_BITS) + bits(later_order, ORDER_BITS)
    count = 1
    for code_step, parts, turns in entries:
        is_usual = code_step == 1 and len(parts) == count
        count = len(parts)
        packed += golomb(NEXT_CHARACTER) if is_usual else golomb(code_step + 1) + golomb(count - 1)
        packed += golomb(parts[0], first_order) + "".join(golomb(part, later_order) for part in parts[1:])
        if turns > 1:
            packed += golomb(REPEAT) + golomb(turns - 2)
    packed += golomb(next_code - folds[-1][0] + 1)
    return int(packed[::-1], 2).to_bytes((len(packed) + 7) // 8, "little")


def fold_blocks(folds: list[Fold]) -> Iterator[Block]:
    codes = [code for code, _ in folds] + [END]
    first = 0
    while first < len(folds):
        factor, limit = block_factor(codes[first]), next_common(codes[first])
        most = [fold for fold in folds[first : first + KEYS_PER_BLOCK * factor] if fold[0] < limit]
        entries = islice(groupby(steps(most)), ENTRIES_PER_BLOCK * factor)
        end = first + sum(len(list(run)) for _, run in entries)
        # A wide gap comes right at the start of a block, so that a look-up in it ends at once.
        end = next((at for at in range(first + 1, end) if codes[at + 1] - codes[at] > WIDE_GAP), end)
        yield codes[first], pack_folds(folds[first:end], codes[end])
        first = end


def array(declaration: str, numbers: list[int] | bytes) -> str:
    body = textwrap.fill(", ".join(map(str, numbers)), 118, initial_indent="  ", subsequent_indent="  ")
    return f"static const {declaration}[] = {{\n{body}\n}};\n"


def table(name: str, blocks: Iterable[Block], padding: int = 0) -> str:
    firsts, packed = zip(*blocks, strict=True)
    offsets = list(accumulate(map(len, packed[:-1]), initial=0))
    offset_bits = offsets[-1].bit_length()
    keys = [first << offset_bits | offset for first, offset in zip(firsts, offsets, strict=True)]
    if keys[-1] >> 32:
        raise ValueError(f"The keys of the {name} table no longer fit 32 bits.")
    return (
        f"enum {{ {name.upper()}_OFFSET_BITS = {offset_bits} }};\n"
        + array(f"uint32_t {name}_keys", keys)
        + array(f"uint8_t {name}_blocks", b"".join(packed) + bytes(padding))
    )


def source() -> str:
    folds: list[Fold] = []
    runs: list[Run] = []
    for code in range(128, END):
        if code in SURROGATES:
            continue
        character = chr(code)
        folded = fold_character(character)
        if folded != character and code not in HANGUL_SYLLABLES:
            folds.append((code, [ord(part) for part in folded]))
        run = (code, int(role.__wrapped__(character)), unicode.combining(character))
        if not runs or runs[-1][1:] != run[1:]:
            runs.append(run)
    return "\n".join(
        [
            f"/* Generated by tools/unicode_tables.py from Unicode {UNICODE_VERSION}. Do not edit. */\n",
            f"#define SODA_LONGEST_FOLD {max(len(values) for _, values in folds)}\n",
            array("uint8_t ascii_roles", [role(chr(code)).value for code in range(128)]),
            table("fold", fold_blocks(folds), padding=4),  # bits are read four bytes at a time
            table("property", property_blocks(runs)),
        ]
    )


if __name__ == "__main__":
    TARGET.write_text(source())
