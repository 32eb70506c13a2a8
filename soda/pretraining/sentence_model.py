"""The teacher of pretraining: a BERT whose mean state is a sentence's meaning, as Sentence Transformers makes them."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soda.features.tokens import tokenize
from soda.pretraining.bert_graph import bert_graph
from soda.runtime.onnx_runtime import open_session
from soda.teacher.download import Download

_PIECES_IN_A_BATCH = 384  # so that a layer's activations stay in the processor's cache
_UNKNOWN_PIECES = ("[UNK]", "<unk>")


class Reading(NamedTuple):
    """What the teacher makes of a sentence."""

    meaning: NDArray[np.float32]  # [width]
    word_states: NDArray[np.float32]  # [T, width], a row for each of our tokens


class Piece(NamedTuple):
    spelling: str
    starts_word: bool


class SentenceModel:
    def __init__(self, name: str) -> None:
        self.name = name
        self._download = Download(name)
        self._tokenizer = self._download.tokenizer()
        self._limit = self._download.config["max_position_embeddings"]
        # A tokenizer that is made from a vocab.txt does not put them around a sentence by itself.
        self._ends = self._tokenizer.encode("").ids or list(map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]")))
        if None in self._ends or len(self._ends) != 2:
            raise self._download.unusable("it has no pieces to start and end a sentence with")
        self.piece_count: int = self._tokenizer.get_vocab_size()
        # WordPiece marks the pieces that go on with a word, and SentencePiece those that start one.
        self._marks_starts = any("▁" in piece for piece in self._tokenizer.decode_tokens(self.cut("a b")))
        self._piece_size = cache(lambda index: _base_characters(self.piece(index).spelling))

    def cut(self, text: str) -> list[int]:
        """The pieces of `text`, without those that the model puts around a sentence."""
        return list(self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)

    def piece(self, index: int) -> Piece:
        (written,) = self._tokenizer.decode_tokens([index])
        if written in _UNKNOWN_PIECES:
            return Piece("\ufffd", True)
        if self._marks_starts:
            return Piece(written.removeprefix("▁"), written.startswith("▁"))
        return Piece(written.removeprefix("##"), not written.startswith("##"))

    def embeddings(self, pieces: Sequence[int]) -> NDArray[np.float32]:
        """[pieces, width]"""
        found: NDArray[np.float32] = self._weights["embeddings.word_embeddings.weight"][list(pieces)]
        return found

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """Every text must have a word."""
        spelled = list(map(_spell, texts))
        pieces = [self.cut(text)[: self._limit - 2] or self.cut("?") for text, _ in spelled]
        return [
            Reading(states.mean(0), self._word_shares(own, sizes) @ states[1:-1])
            for states, own, (_, sizes) in zip(self.states(pieces), pieces, spelled, strict=True)
        ]

    def states(self, sentences: Sequence[Sequence[int]]) -> list[NDArray[np.float32]]:
        """For each sentence of P pieces, [1 + P + 1, width]."""
        first, last = self._ends
        by_length = defaultdict(list)
        for index, pieces in enumerate(sentences):
            by_length[len(pieces) + 2].append(index)
        found: dict[int, NDArray[np.float32]] = {}
        for length, indices in by_length.items():
            places = self._weights["embeddings.position_embeddings.weight"][:length]
            places = places + self._weights["embeddings.token_type_embeddings.weight"][0]
            size = max(1, _PIECES_IN_A_BATCH // length)
            for start in range(0, len(indices), size):
                batch = indices[start : start + size]
                ids = np.array([[first, *sentences[index], last] for index in batch])  # [B, length]
                embedded = self._weights["embeddings.word_embeddings.weight"][ids] + places
                found.update(zip(batch, self._session.run(None, {"embedded": embedded})[0], strict=True))
        return [found[index] for index in range(len(sentences))]

    def _word_shares(self, pieces: Sequence[int], word_sizes: Sequence[int]) -> NDArray[np.float32]:
        """[T, P]: the share that each piece has in each word, by the characters that they have in common.

        The library gives no offsets. Where an unknown piece hides its length, the two are matched in proportion.
        """
        word_edges = np.array([0, *accumulate(word_sizes)], np.float32)
        piece_edges = np.array([0, *accumulate(map(self._piece_size, pieces))], np.float32)
        piece_edges *= word_edges[-1] / max(piece_edges[-1], 1)
        starts = np.maximum.outer(word_edges[:-1], piece_edges[:-1])
        ends = np.minimum.outer(word_edges[1:], piece_edges[1:])
        shared = np.maximum(ends - starts, 1e-6)
        shares: NDArray[np.float32] = shared / shared.sum(1, keepdims=True)
        return shares

    @cached_property
    def _weights(self) -> dict[str, Any]:
        return self._download.weights()

    @cached_property
    def _session(self) -> Any:
        with self._download.checked():
            return open_session(bert_graph(self._weights, self._download.config), threads=_usable_cores())


def _spell(text: str) -> tuple[str, list[int]]:
    """The text without what our tokenizer drops, which an encoder could not learn, and each token's length."""
    spelled, sizes, end = "", [], 0
    for token in tokenize(text):
        spelling = text[token.start : token.end]
        spelled += spelling if token.start == end else f" {spelling}"
        sizes.append(len(spelling) if spelling.isascii() else _base_characters(spelling))
        end = token.end
    return spelled, sizes


def _base_characters(text: str) -> int:
    """A length that stays the same when BERT lowers the case, strips accents and drops invisible characters."""
    return sum(unicodedata.category(each) not in ("Mn", "Cf") for each in unicodedata.normalize("NFKD", text))


def _usable_cores() -> int:
    """ONNX Runtime by itself would take cores that this process was told to leave alone."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
