"""Test sentences as people might type them instead: in capitals, with closing punctuation, or with typos."""

import string
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import soda
from soda.data.example import Example
from soda.evaluation import metrics


def measure(parser: soda.Parser, examples: Sequence[Example]) -> dict[str, float | None]:
    rng = Random(0)
    texts = [example.text for example in examples]
    plain = [_meaning(parse) for parse in parser.parse_many(texts)]

    def share_the_same(changed: list[str]) -> float:
        return sum(_meaning(a) == b for a, b in zip(parser.parse_many(changed), plain, strict=True)) / len(plain)

    mistyped = [_with_typos(example, rng) for _ in range(3) for example in examples]
    return {
        "same_in_capitals": share_the_same([text.upper() for text in texts]),
        "same_with_punctuation": share_the_same([text + rng.choice([".", "?", "!", " ?"]) for text in texts]),
        "slot_f1_with_typos": metrics.score(mistyped, parser.parse_many(each.text for each in mistyped)).slot_f1,
    }


def _meaning(parse: soda.Parse) -> object:
    return parse.intent, [(slot.name, slot.text.casefold()) for slot in parse.slots]


def _with_typos(example: Example, rng: Random) -> Example:
    """One word in ten loses, gains, changes or swaps a letter. This shares no code with training's own typos."""
    text, spans = example.text, example.slots
    end = len(text)
    for word in reversed(text.split(" ")):
        start = end - len(word)
        if len(word) > 1 and rng.random() < 0.1:
            at, letter = rng.randrange(len(word) - 1), rng.choice(string.ascii_lowercase)
            pair = rng.choice(
                [word[at + 1], word[at] + letter + word[at + 1], word[at] + letter, word[at + 1] + word[at]]
            )
            text, growth = text[: start + at] + pair + text[start + at + 2 :], len(pair) - 2
            spans = tuple(
                replace(
                    span, start=span.start + growth * (span.start > start), end=span.end + growth * (span.end > start)
                )
                for span in spans
            )
        end = start - 1
    return replace(example, text=text, slots=spans)
