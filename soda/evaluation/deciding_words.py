"""Finds the words that decided a parse, by parsing the sentence again without each. That works on any backend."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from soda.data.example import slot_label
from soda.features.tokens import tokenize
from soda.runtime.results import Parse, Slot

_MOST_PARSES = 64  # a longer sentence loses several words at a time
_LEAST_DOUBT = 1e-6  # float32 tells little beyond it
_LEAST_WEIGHT, _LEAST_SHARE = 0.5, 0.2  # a word that counts changes the odds by half or more, and is near the top
_MOST_WORDS = 5
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u2e80-\U0010ffff]")  # Thai, Chinese and their like

# Parses a text with the user's options, and with only these intents if there are any.
ParseAgain = Callable[[str, Sequence[str] | None], Parse]


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    weight: float  # by how much the log of the odds falls without it. A word that speaks against has less than 0.


@dataclass(frozen=True, slots=True)
class Decision:
    """A command's top intent, or one of its slots."""

    intent: str | None
    slot: str | None
    words: Sequence[Word]  # the weightiest first


def decisions(parse: Parse, parse_again: ParseAgain, is_kept: bool) -> list[Decision]:
    stretches = _stretches(parse.text)
    commands = [parse, *parse.then]
    found = []
    for place, command in enumerate(commands):
        intents = [each.intent for each in command.ranking[:1]]
        without: dict[tuple[int, int], Parse] = {}
        for start, end in stretches:
            again = parse_again(parse.text[:start] + " " * (end - start) + parse.text[end:], intents or None)
            rivals = [again, *again.then]
            is_cut_alike = len(rivals) == len(commands)
            without[start, end] = rivals[place] if is_cut_alike else max(rivals, key=lambda each: each.confidence)
        if intents:
            confidences = {stretch: each.confidence for stretch, each in without.items()}
            found.append(Decision(intents[0], None, _weighed(parse.text, command.confidence, confidences, is_kept)))
        for slot in () if command.rejected else command.slots:
            around = {
                (start, end): _confidence_of(slot, each)
                for (start, end), each in without.items()
                if end <= slot.start or start >= slot.end
            }
            words = _weighed(parse.text, slot.confidence, around, is_kept)
            found.append(Decision(None, slot_label(slot.name, slot.role), words))
    return found


def _stretches(text: str) -> list[tuple[int, int]]:
    """Words as a reader sees them: "don't" is one, though it is three tokens."""
    words: list[tuple[int, int]] = []
    for token in tokenize(text):
        goes_on = words and words[-1][1] == token.start and not _UNSPACED.search(text, token.start - 1, token.end)
        words.append((words.pop()[0] if goes_on else token.start, token.end))
    size = max(1, math.ceil(len(words) / _MOST_PARSES))
    return [(words[first][0], words[first : first + size][-1][1]) for first in range(0, len(words), size)]


def _confidence_of(slot: Slot, parse: Parse) -> float:
    """Of that slot in another parse. One that lacks it is as if it had lost narrowly, which is all that is known."""
    place = slot.name, slot.role, slot.start, slot.end
    same = (each.confidence for each in parse.slots if (each.name, each.role, each.start, each.end) == place)
    return next(same, slot.confidence / 4)


def _weighed(text: str, confidence: float, without: dict[tuple[int, int], float], is_kept: bool) -> list[Word]:
    # A kept sentence's confidence is not the network's, which the loss of its idlest word comes nearest to.
    whole = _log_odds(max(without.values(), default=confidence) if is_kept and len(without) > 1 else confidence)
    words = [
        Word(text[start:end], start, end, round(whole - _log_odds(left), 2)) for (start, end), left in without.items()
    ]
    words.sort(key=lambda word: -abs(word.weight))
    least = max([_LEAST_WEIGHT, *(_LEAST_SHARE * abs(word.weight) for word in words[:1])])
    return [word for word in words[:_MOST_WORDS] if abs(word.weight) >= least]


def _log_odds(confidence: float) -> float:
    return math.log(max(confidence, _LEAST_DOUBT) / max(1 - confidence, _LEAST_DOUBT))
