"""The languages, seeds and dictionary of the targets for typed values, as resolve.c and language.c read them."""

import struct
from pathlib import Path
from random import Random

from soda.core import _native
from soda.data.kinds import Kind
from soda.locales.fresh import draw
from soda.locales.values import terms
from soda.locales.values.table import language_for
from soda.locales.values.vocabulary import languages, vocabulary_of

_NOW = (2027).to_bytes(2) + bytes([3, 11, 14, 20, 5])
_MADE_UP = 128
_LETTERS = "abcdefghijklmnop"


def write_languages(folder: Path) -> None:
    for index, language in enumerate(languages()):
        (folder / f"language-{index}").write_bytes(language_for(language, frozenset(Kind)))


def dictionary() -> str:
    """A word for each meaning in each language."""
    words = {"9" * 15}
    for language in languages():
        spellings = vocabulary_of(language).spellings.values()
        words.update({frozenset(spelling.meanings): spelling.text for spelling in spellings}.values())
    escaped = ("".join(f"\\x{byte:02X}" for byte in f" {word} ".encode()) for word in sorted(words))
    return "".join(f'"{word}"\n' for word in escaped)


def _in_made_up_language(language: str, text: str) -> bytes:
    """The text with a letter for each word, after entries that give those letters the words' meanings."""
    spellings = vocabulary_of(language).spellings
    entries, words = b"", []
    for index, word in enumerate(text.split()[: len(_LETTERS)]):
        spelling = spellings.get(_native.hash_spelling(word)[0])
        words.append(_LETTERS[index] if spelling else word)
        for place, meaning, value in sorted(spelling.senses) if spelling else []:
            number = 0 if meaning in terms.NAMING else terms.value_of(meaning, value)
            entries += bytes([place << 6 | index, terms.MEANINGS[meaning]]) + number.to_bytes(2)
    entries = entries[: 4 * 31]
    return bytes([_MADE_UP + len(entries) // 4, 0, 0, 1]) + entries + " ".join(words).encode()


def seeds(rng: Random) -> list[bytes]:
    found = []
    for index, language in enumerate(["en", *languages()]):
        for kind in list(Kind) * 8:
            text = draw(kind, rng, language)
            found += [_NOW + bytes([index]) + text.encode(), _NOW + _in_made_up_language(language, text)]
    return found


def _cut_to(language: bytes, text: str) -> bytes:
    """With only the entries of the text's words, so that most mutations hit one that is used."""
    entry_count = struct.unpack_from("<H", language)[0]
    head, entries, names = language[:8], language[8 : 8 + 8 * entry_count], language[8 + 8 * entry_count :]
    keys = {_native.hash_spelling(word)[0] % 2**32 for word in text.split()}
    kept = [struct.pack("<II", key, fields) for key, fields in struct.iter_unpack("<II", entries) if key in keys]
    return struct.pack("<H", len(kept)) + head[2:] + b"".join(kept) + names


def language_seeds(rng: Random) -> list[bytes]:
    found = []
    for language in languages():
        for kind in list(Kind) * 4:
            text = draw(kind, rng, language)
            if whole := language_for(language, frozenset([kind])):  # the library's own English needs none
                data = _cut_to(whole, text)
                found.append(len(data).to_bytes(2, "little") + data + text.encode())
    return found
