"""Cuts a sentence into an encoder's wordpieces, and finds the pieces that lie over each of our tokens."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from soda.errors import TextError
from soda.extras import needs_extra
from soda.features.tokens import tokenize

with needs_extra("teacher", "A teacher"):
    import tokenizers

_UNKNOWN = "[UNK]"


class Word(NamedTuple):
    """One of our tokens, as the encoder reads it."""

    spelling: str
    joined: bool = False  # no space lies between it and the word before


class Pieces(NamedTuple):
    """Word t has the pieces `ids[starts[t]:ends[t]]`. Words without a space between them may share a piece."""

    ids: list[int]  # [P], from [CLS] to [SEP]
    starts: list[int]  # [T]
    ends: list[int]  # [T]

    @property
    def inside(self) -> list[int]:
        """[T]: 1 for a word that begins in the middle of a piece."""
        return [int(start < end) for start, end in zip(self.starts, [0, *self.ends], strict=False)]


class Wordpieces:
    def __init__(self, description: str, limit: int) -> None:
        """`description` is the text of a tokenizer.json, and `limit` the count of the encoder's positions."""
        tokenizer = tokenizers.Tokenizer.from_str(description)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.description, self.limit = description, limit
        self._first, self._last, self._unknown = map(self._special, ("[CLS]", "[SEP]", _UNKNOWN))
        self._cased = self._encode("A") != self._encode("a")

    def __len__(self) -> int:
        return self._tokenizer.get_vocab_size()

    def words(self, text: str) -> list[Word]:
        """Forms of a character that our tokenizer takes for one are one here too. A cased encoder keeps the case."""
        words, end = [], -1
        for token in tokenize(text):
            spelling = text[token.start : token.end] if self._cased and token.word[:1].isalpha() else token.word
            words.append(Word(unicodedata.normalize("NFKC", spelling), token.start == end))
            end = token.end
        return words

    def cut(self, words: Sequence[Word]) -> Pieces:
        """Any number of pieces. `read` is the one that holds to the limit."""
        runs: list[list[str]] = []
        for word in words:
            if not word.joined or not runs:
                runs.append([])
            runs[-1].append(word.spelling)
        pieces = Pieces([self._first], [], [])
        for run in runs:
            together = self._cut_run(run) if len(run) > 1 else None
            for part in [together] if together else map(self._cut_word, run):
                pieces.starts.extend(len(pieces.ids) + start for start in part.starts)
                pieces.ends.extend(len(pieces.ids) + end for end in part.ends)
                pieces.ids.extend(part.ids)
        pieces.ids.append(self._last)
        return pieces

    def read(self, text: str) -> Pieces:
        """Raises TextError if the encoder cannot take the whole sentence."""
        pieces = self.cut(self.words(text))
        if len(pieces.ids) > self.limit:
            raise TextError(
                f"The sentence {text[:40] + '…'!r} has {len(pieces.ids) - 2:,} wordpieces, "
                f"and the teacher's encoder takes at most {self.limit - 2:,}. Split it."
            )
        return pieces

    def spell(self, ids: Sequence[int]) -> list[str]:
        return self._tokenizer.decode_tokens(ids)

    def _special(self, name: str) -> int:
        found = self._tokenizer.token_to_id(name)
        if found is None:
            raise ValueError(f"its vocabulary has no {name}")
        return found

    def _encode(self, text: str) -> list[int]:
        # A user who types "[SEP]" means brackets and letters.
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def _cut_word(self, spelling: str) -> Pieces:
        ids = self._encode(spelling) or [self._unknown]
        return Pieces(ids, [0], [len(ids)])

    def _cut_run(self, run: Sequence[str]) -> Pieces | None:
        """The library gives no offsets, so they are counted from the pieces. None if those do not add up to the run."""
        ids = self._encode("".join(run))
        sizes = [_base_characters(piece.removeprefix("##")) for piece in self.spell(ids)]
        owners = [index for index, spelling in enumerate(run) for _ in range(_base_characters(spelling))]
        if self._unknown in ids or sum(sizes) != len(owners) or len(set(owners)) != len(run):
            return None
        pieces, offset = Pieces(ids, [len(ids)] * len(run), [0] * len(run)), 0
        for place, size in enumerate(sizes):
            # A piece of marks alone goes with the character before it.
            for word in owners[offset : offset + size] or [owners[max(offset - 1, 0)]]:
                pieces.starts[word], pieces.ends[word] = min(pieces.starts[word], place), place + 1
            offset += size
        return pieces


def _base_characters(text: str) -> int:
    """A length that stays the same when BERT lowers the case, strips accents and drops invisible characters."""
    return sum(unicodedata.category(each) not in ("Mn", "Cf") for each in unicodedata.normalize("NFKD", text))
