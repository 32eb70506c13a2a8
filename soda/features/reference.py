"""The text rules and the projection, stated readably. The C core must give the same bits.

These rules are part of the model format: a change here needs a new format version.
"""

from enum import IntEnum
from functools import cache

import mmh3
import numpy as np
import unicodedata2 as unicode
from numpy.typing import NDArray

UNICODE_VERSION = "15.1.0"
if unicode.unidata_version != UNICODE_VERSION:
    raise ImportError(
        f"The text rules are pinned to Unicode {UNICODE_VERSION}: install unicodedata2=={UNICODE_VERSION}"
    )

LONGEST_WORD = 64  # folded characters; the rest of a longer word has no effect
LONGEST_NGRAM = 5
WORD_START, WORD_END = "\x02", "\x03"
WORD_SEED = 256


class Role(IntEnum):
    """What a character does in a sentence."""

    SPACE = 0  # parts tokens
    INVISIBLE = 1  # has no effect
    LETTER = 2  # runs of letters are tokens
    DIGIT = 3  # runs of digits are tokens
    SYLLABLE = 4  # a word by itself, in scripts that do not put spaces around what users label
    SYMBOL = 5  # a token by itself, and not a word
    CLOSING = 6  # a symbol that is dropped from the end of a sentence
    MARK = 7  # stays with the token before it


# Double quotes count as spaces, so that a quoted title parses like a bare one.
_SPACES = '\u200b"＂“”„‟«»¿¡'
_CLOSING = ".,;:!?。、؟،؛۔।॥։።។"
_LOOKALIKES = {"ı": "i", **dict.fromkeys("‘’‛ʼ", "'"), **dict.fromkeys("‐‒–—―−", "-"), "⁄": "/"}
_SYLLABLE_RANGES = (
    (0x0E00, 0x0EFF),  # Thai, Lao
    (0x0F00, 0x109F),  # Tibetan, Myanmar
    (0x1100, 0x115F),  # Hangul initials
    (0x1780, 0x17FF),  # Khmer
    (0x1950, 0x19DF),  # Tai Le, New Tai Lue
    (0x1A20, 0x1AAF),  # Tai Tham
    (0x2E80, 0xA4CF),  # kana, Bopomofo, Han, Yi
    (0xA960, 0xA97F),  # more Hangul initials
    (0xF900, 0xFAFF),  # Han
    (0x1AFF0, 0x1B2FF),  # kana
    (0x20000, 0x3FFFF),  # Han
)
_MARK_RANGES = (
    (0x1160, 0x11FF),  # Hangul vowels and finals
    (0xD7B0, 0xD7FF),
    (0x1F3FB, 0x1F3FF),  # skin tones
)


def _within(character: str, ranges: tuple[tuple[int, int], ...]) -> bool:
    return any(first <= ord(character) <= last for first, last in ranges)


def fold_character(character: str) -> str:
    """NFKD and case folding, with every script's digits as ASCII and one form of apostrophe and dash."""
    if unicode.category(character) == "Cn":
        return character  # a newer Python may know a case for it
    folded = unicode.normalize("NFKD", unicode.normalize("NFKD", character).casefold())
    return "".join(str(unicode.decimal(part, "")) or _LOOKALIKES.get(part, part) for part in folded)


@cache
def role(character: str) -> Role:
    category = unicode.category(character)
    if category[0] == "Z" or category == "Cc" or character in _SPACES:
        return Role.SPACE
    if category == "Cf":
        return Role.INVISIBLE
    first = fold_character(character)[0]
    if unicode.category(first)[0] == "M" or _within(first, _MARK_RANGES):
        return Role.MARK
    if category == "Nd":
        return Role.DIGIT
    if category[0] == "L" and first != "'":
        return Role.SYLLABLE if _within(first, _SYLLABLE_RANGES) else Role.LETTER
    if category[0] == "N" or ord(character) >> 16 in (2, 3):
        return Role.SYLLABLE  # ½, Ⅳ and ① must not run into the digits or letters beside them
    return Role.CLOSING if first in _CLOSING else Role.SYMBOL


def tokenize(text: str) -> list[tuple[int, int]]:
    """The start and end of each token, in code points. A sentence without words has no tokens."""
    tokens: list[tuple[int, int, Role]] = []
    touching = False
    for index, character in enumerate(text):
        current = role(character)
        if current is Role.INVISIBLE:
            continue
        continues = touching and (
            current is Role.MARK or (current in (Role.LETTER, Role.DIGIT) and current is tokens[-1][2])
        )
        if continues:
            tokens[-1] = (tokens[-1][0], index + 1, tokens[-1][2])
        elif current is not Role.SPACE:
            tokens.append((index, index + 1, Role.SYMBOL if current is Role.MARK else current))
        touching = current is not Role.SPACE

    if not any(kind in (Role.LETTER, Role.DIGIT, Role.SYLLABLE) for _, _, kind in tokens):
        return []
    while tokens[-1][2] is Role.CLOSING and not _ends_initialism(text, tokens):
        tokens.pop()
    return [(start, end) for start, end, _ in tokens]


def _ends_initialism(text: str, tokens: list[tuple[int, int, Role]]) -> bool:
    """Whether the last tokens are like "p.m.", whose last full stop belongs to it."""
    if len(tokens) < 4:
        return False
    tail = text[tokens[-4][0] : tokens[-1][1]]
    return len(tail) == 4 and tail.isascii() and tail[1::2] == ".." and tail[::2].isalpha()


def fold(token: str) -> str:
    """The form of a token that the network sees."""
    word = ""
    for character in token:
        if role(character) is not Role.INVISIBLE:
            for part in fold_character(character):
                if not (part == "\u0307" and word.endswith("i")):  # the dot that İ leaves behind
                    word += part
    return _order_marks(word[:LONGEST_WORD])


def _order_marks(word: str) -> str:
    ordered: list[str] = []
    for character in word:
        place = len(ordered)
        while place and 0 < unicode.combining(character) < unicode.combining(ordered[place - 1]):
            place -= 1
        ordered.insert(place, character)
    return "".join(ordered)


def _signs(feature: str, count: int, seed: int) -> NDArray[np.int32]:
    """[count] of ±1: the bits of as many 128-bit hashes as it takes, lowest first."""
    hashes = b"".join(mmh3.hash_bytes(feature.encode(), seed + block) for block in range(-(-count // 128)))
    return np.unpackbits(np.frombuffer(hashes, np.uint8), bitorder="little")[:count].astype(np.int32) * 2 - 1


def project(word: str, bits: int) -> NDArray[np.int8]:
    """[bits] of ±1 for a folded word: nine tenths from its character n-grams, the rest from the whole of it."""
    marked = WORD_START + word + WORD_END
    ngrams = list(word) + [marked[i : i + n] for n in range(2, LONGEST_NGRAM + 1) for i in range(len(marked) - n + 1)]
    ngram_bits = bits * 9 // 10
    votes = np.zeros(bits, np.int32)
    for ngram in ngrams:
        votes[:ngram_bits] += _signs(ngram, ngram_bits, seed=0)
    # The word's own signs fill the last tenth, and settle ties without favouring either sign.
    return np.where(votes == 0, _signs(word, bits, WORD_SEED), np.sign(votes)).astype(np.int8)


def characters(word: str, width: int) -> NDArray[np.uint8]:
    """[width] of character ids, padded with 0. A longer word gives its head and its tail."""
    if len(word) > width:
        word = word[: width - width // 2] + word[len(word) - width // 2 :]
    ids = [code if code < 128 else 128 + code % 128 for code in map(ord, word)]
    return np.array(ids + [0] * (width - len(ids)), np.uint8)
