"""Finds the sentences whose words are far likelier under another intent, by naive Bayes with each left out in turn."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from soda.data.dataset import is_unrelated
from soda.data.example import Example
from soda.features.tokens import tokenize

_SMOOTHING = 0.5
_LEAST_LOG_ODDS = 4.0  # about 50 to 1


def reads_like(written: Sequence[Example], users: Sequence[Example]) -> dict[Example, str]:
    """From each doubtful one of `written` to that other intent. Near misses are meant to read so, and pass."""
    words_of = {each: _words(each) for each in (*users, *written) if each.intent and not is_unrelated(each.intent)}
    uses: dict[str, Counter[str]] = defaultdict(Counter)  # word -> intent -> sentences
    totals = Counter[str]()
    for example, words in words_of.items():
        totals[str(example.intent)] += len(words)
        for word in words:
            uses[word][str(example.intent)] += 1

    flagged = {}
    for example in written:
        if example not in words_of:
            continue
        own, words = str(example.intent), words_of[example]
        known = [word for word in words if uses[word].total() > 1]
        scores = {
            intent: -len(known) * math.log(total - len(words) * (intent == own) + _SMOOTHING * len(uses))
            for intent, total in totals.items()
        }
        for word in known:
            for intent, count in uses[word].items():
                scores[intent] += math.log1p((count - (intent == own)) / _SMOOTHING)
        best = max(scores, key=scores.__getitem__)
        if scores[best] - scores[own] > _LEAST_LOG_ODDS:
            flagged[example] = best
    return flagged


def _words(example: Example) -> list[str]:
    return sorted({token.word for token in tokenize(example.text)})
