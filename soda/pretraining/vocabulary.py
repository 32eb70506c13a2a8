"""Chooses the words and pieces that an encoder knows, and starts each one's code from the teacher's knowledge."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soda.features.tokens import tokenize
from soda.features.word_codes import GOES_ON, entry_bytes
from soda.pretraining.sentence_model import SentenceModel

_MOST_CANDIDATES = 32_768
_ENOUGH_ENTRIES = 22_000  # with room for these, further bytes go to finer values
_RARE = 3  # a word that comes up less often is known by its pieces too
# A teacher of many languages has a small share of its pieces in any one corpus. Above this, all are of the language.
_SHARE_OF_ONE_LANGUAGE = 0.4
_SPREAD = 0.45  # of a code's values at the start, so that few are clipped at ±1


@dataclass(frozen=True)
class Entry:
    name: str  # folded, and marked with GOES_ON if it does not start a word
    spelling: str  # for the teacher to read
    pieces: Sequence[int]  # the teacher's


def candidates(counts: Counter[str], spellings: Mapping[str, str], teacher: SentenceModel) -> list[Entry]:
    """The corpus's words and the teacher's pieces of them, from the most useful to the least."""
    entries = {word: Entry(word, spellings[word], teacher.cut(spellings[word])) for word in counts}
    # A word that the teacher has no piece for, and that comes up once, is likely a slip or a name.
    use = {word: count - 0.5 for word, count in counts.items()}
    piece_use = Counter[int]()
    for word, entry in entries.items():
        for piece in entry.pieces:
            piece_use[piece] += counts[word] < _RARE
    is_of_one_language = len(piece_use) > _SHARE_OF_ONE_LANGUAGE * teacher.piece_count
    for index in range(teacher.piece_count) if is_of_one_language else sorted(piece_use):
        spelling, starts_word = teacher.piece(index)
        tokens = tokenize(spelling)
        if len(tokens) != 1 or (index not in piece_use and not (spelling.isascii() and spelling.isalnum())):
            continue
        name = tokens[0].word if starts_word else GOES_ON + tokens[0].word
        if starts_word or _can_go_on(spelling):
            entries.setdefault(name, Entry(name, spelling, [index]))
            # Its place in the teacher's vocabulary says roughly how common it is.
            use[name] = use.get(name, 0) + piece_use[index] + 2 - index / teacher.piece_count
    ranked = sorted(use, key=use.__getitem__, reverse=True)
    return [entries[name] for name in ranked if entries[name].pieces][:_MOST_CANDIDATES]


def _can_go_on(spelling: str) -> bool:
    """Symbols, and the characters of scripts without spaces, are always tokens of their own."""
    return len(tokenize(spelling * 2)) == 1


@dataclass(frozen=True)
class Layout:
    """How an encoder's codes are stored."""

    rows: list[int]  # of the candidates
    depth: int
    in_pieces: bool


def layout(entries: Sequence[Entry], size: int, room: int) -> Layout:
    """Where `room` bytes hold only a few words, each model keeps its own few, and pieces would not pay."""
    wanted = min(len(entries), _ENOUGH_ENTRIES)
    for depth in (4, 2, 1):
        if (fitting := int(room / entry_bytes(size, depth))) >= wanted:
            return Layout(list(range(min(fitting, len(entries)))), depth, in_pieces=True)
    words = [row for row, entry in enumerate(entries) if not entry.name.startswith(GOES_ON)]
    return Layout(words[:_ENOUGH_ENTRIES], depth=1, in_pieces=False)


def first_codes(
    entries: Iterable[Entry], readings: Any, teacher: SentenceModel, size: int, rng: np.random.Generator
) -> NDArray[np.float32]:
    """[entries, size] in ±1, from the teacher's embeddings and its `readings` [entries, width] of each entry alone."""
    embeddings = np.stack([teacher.embeddings(entry.pieces).mean(0) for entry in entries])
    vectors = np.hstack([_unit_centred(embeddings), _unit_centred(readings.astype(np.float32))])
    components = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :size]
    reduced = np.pad(vectors @ components, [(0, 0), (0, size - components.shape[1])])  # [entries, size]
    # Iterative quantization: turns the components so that they lie near the corners, where rounding loses least.
    turn = np.linalg.qr(rng.normal(size=(size, size)))[0].astype(np.float32)
    for _ in range(20):
        left, _, right = np.linalg.svd(reduced.T @ np.sign(reduced @ turn))
        turn = left @ right
    turned = reduced @ turn
    codes: NDArray[np.float32] = np.clip(turned * (_SPREAD / (turned.std(1, keepdims=True) + 1e-9)), -1, 1)
    return codes


def _unit_centred(vectors: Any) -> Any:
    vectors = vectors - vectors.mean(0)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
