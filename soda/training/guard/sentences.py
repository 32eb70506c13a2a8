"""The sentences that a guard learns from: drawn from a phrasebook or from real requests, and joined at random."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from soda.errors import TextError
from soda.features.tokens import tokenize
from soda.locales.phrasebooks import JOINERS, OPENERS, RULING_OUT, SEVERAL, Phrasebook
from soda.model.guard import Mood
from soda.training.augmentation.noise import mistype

REQUESTS = frozenset({Mood.COMMAND, Mood.QUESTION})
NOT_NEGATED = REQUESTS | {Mood.REPORT}
JOINER = -1  # in the place of a command's number
MOST_COMMANDS = 4

_LISTS = {"command": 36, "question": 20, "negated": 17, "report": 17, RULING_OUT: 10}  # and how often each is drawn
_MARKED = re.compile(r"(\[.*?\]|<.*?>)")
_CLOSING = ".?!。\uff1f\uff01 "
_MOST_TOKENS = 70
_JOINED, _SEVERAL = 0.33, 0.04  # shares of the sentences
_THIRD_COMMAND, _NO_JOINER, _OPENER, _REASON = 0.25, 0.15, 0.12, 0.06
_AS_RECOGNISED = 0.35  # a speech recogniser writes no punctuation
_NO_APOSTROPHES, _TYPOS = 0.15, 0.01


class Clause(NamedTuple):
    """One request, or what looks like one."""

    text: str
    moods: frozenset[Mood]  # it is in one of these
    is_whole: bool = True  # and not a bare answer, so that it may be joined to another
    is_marked: bool = False  # as in a phrasebook. Of any other text, it is not known what it rules out.


class Word(NamedTuple):
    word: str
    command: int  # which of the sentence's it is in, or JOINER
    is_ruled_out: bool | None


@dataclass(frozen=True)
class Marked:
    words: Sequence[Word]
    moods: Sequence[frozenset[Mood]]  # for each command


class GuardSentences:
    def __init__(self, phrasebook: Phrasebook, draw_real: Callable[[Random], Clause], real_share: float) -> None:
        self._book, self._draw_real, self._real_share = phrasebook, draw_real, real_share

    def draw(self, rng: Random) -> Marked:
        while True:
            try:
                sentence = marked(self._pieces(rng), self._book.space)
            except TextError:
                continue
            if 0 < len(sentence.words) <= _MOST_TOKENS and len(sentence.moods) <= MOST_COMMANDS:
                return replace(sentence, words=_as_typed(sentence.words, rng) or sentence.words)

    def _pieces(self, rng: Random) -> list[Clause | str]:
        """A plain string joins the clauses around it."""
        luck = rng.random()
        if luck < _SEVERAL:
            return [self._opened(Clause(self._book.draw(SEVERAL, rng), frozenset({Mood.COMMAND}), is_marked=True), rng)]
        if luck > _JOINED:
            return [self._opened(self._with_reason(rng) if rng.random() < _REASON else self._clause(rng), rng)]
        pieces: list[Clause | str] = [self._opened(self._joinable(rng), rng)]
        for _ in range(1 + (rng.random() < _THIRD_COMMAND)):
            pieces += "" if rng.random() < _NO_JOINER else self._book.draw(JOINERS, rng), self._joinable(rng)
        return pieces

    def _clause(self, rng: Random) -> Clause:
        if rng.random() < self._real_share:
            return self._draw_real(rng)
        (name,) = rng.choices(list(_LISTS), list(_LISTS.values()))
        text = self._book.draw(name, rng)
        if name == RULING_OUT:
            return Clause(text, REQUESTS, is_marked=True)
        mood = Mood.NEGATED_UNDOING if name == "negated" and self._book.undoing.search(text) else Mood[name.upper()]
        return Clause(text, frozenset({mood}), is_whole=mood != Mood.REPORT, is_marked=True)

    def _with_reason(self, rng: Random) -> Clause:
        """A report beside a request is no command of its own, as in "my card is broken, send me a new one"."""
        request = self._joinable(rng)
        parts = [self._book.draw("report", rng), request.text]
        text = rng.choice([", ", ". ", self._book.space]).join(parts if rng.random() < 0.7 else reversed(parts))
        return request._replace(text=text)

    def _joinable(self, rng: Random) -> Clause:
        while not (clause := self._clause(rng)).is_whole:
            pass
        return clause._replace(text=clause.text.rstrip(_CLOSING))

    def _opened(self, clause: Clause, rng: Random) -> Clause:
        if rng.random() > _OPENER:
            return clause
        return clause._replace(text=self._book.draw(OPENERS, rng) + self._book.space + clause.text)


def marked(pieces: Sequence[Clause | str], space: str = " ") -> Marked:
    text, moods = "", list[frozenset[Mood]]()
    stretches: list[tuple[int, int, bool | None]] = []  # where each ends, its command, and whether it is ruled out

    def add(words: str, command: int, is_ruled_out: bool | None) -> None:
        nonlocal text
        text += words
        stretches.append((len(text), command, is_ruled_out))

    for piece in pieces:
        text += space
        if isinstance(piece, str):
            add(piece, JOINER, False)
            continue
        moods.append(piece.moods)
        for part in _MARKED.split(piece.text) if piece.is_marked else [piece.text]:
            if not piece.is_marked:
                add(part, len(moods) - 1, None)
            elif part.startswith("<"):
                add(part[1:-1], JOINER, False)
                moods.append(piece.moods)
            else:
                add(part.strip("[]"), len(moods) - 1, part.startswith("["))
    words = [
        Word(token.word, *next(each[1:] for each in stretches if token.start < each[0])) for token in tokenize(text)
    ]
    return Marked(words, moods)


def _as_typed(words: Sequence[Word], rng: Random) -> list[Word]:
    drops_punctuation, drops_apostrophes = rng.random() < _AS_RECOGNISED, rng.random() < _NO_APOSTROPHES
    typed: list[Word] = []
    goes_on = False
    for word in words:
        if goes_on:
            typed[-1], goes_on = typed[-1]._replace(word=typed[-1].word + word.word), False
        elif word.word in "'\u2019":
            goes_on = drops_apostrophes and bool(typed)
            typed += [] if goes_on else [word]
        elif len(word.word) > 3 and rng.random() < _TYPOS:
            typed.append(word._replace(word=mistype(word.word, rng)))
        elif not (drops_punctuation and word.word in ",.?!:;、。"):
            typed.append(word)
    return typed
