"""Picks the everyday sentences that are about none of the intents. Real speech shows best what to reject."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from soda.data.tags import Tagged
from soda.features.tokens import tokenize
from soda.locales.everyday import everyday_sentences

# These were chosen on validation data.
_RIDGE = 2.0
_DOUBTFUL_SHARE = 0.25  # of the user's sentences fit their intent worse than an everyday one must, to be dropped
_SURE_FIT = 0.5  # drops one in any case
_HELD_OUT_SHARE = 0.2
FEW_INTENTS = 20


class Everyday(NamedTuple):
    learned: Sequence[Tagged] = ()
    held_out: Sequence[str] = ()  # these help to set the threshold


def everyday_weight(intents: int) -> float:
    """Up to 1. Many intents cover much of everyday speech, in words that ten sentences each do not foretell."""
    return min(1, FEW_INTENTS / intents) ** 2


def everyday_beside(
    sentences: Sequence[Tagged], intents: int, locale: str | None, vectors: Callable[[Sequence[Tagged]], Any]
) -> Everyday:
    """`sentences` are the user's, and `vectors` gives what a linear model reads of them: [sentences, size]."""
    texts = everyday_sentences(locale)
    related = [each for each in sentences if 0 <= each.intent < intents]
    if not texts or not related:
        return Everyday()
    # Before any are dropped, so that more data does not change which are held out.
    Random(0).shuffle(texts)
    everyday = [Tagged([token.word for token in tokenize(text)], None, intents) for text in texts]
    wanted = np.equal.outer([each.intent for each in related + everyday], range(intents))  # [sentences, intents]
    fits = _fits_by_the_others(vectors(related + everyday), wanted)
    limit = min(np.quantile(fits[wanted], _DOUBTFUL_SHARE), _SURE_FIT)
    far = np.flatnonzero(fits[len(related) :].max(1) < limit)
    first_learned = round(len(texts) * _HELD_OUT_SHARE)
    return Everyday(
        learned=[everyday[index] for index in far if index >= first_learned],
        held_out=[texts[index] for index in far if index < first_learned],
    )


def _fits_by_the_others(vectors: Any, wanted: Any) -> Any:
    """[sentences, intents]: what ridge regression gives each sentence, had it been fitted to all but that one."""
    likeness = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)  # [size, size]
    solver = np.linalg.inv(likeness) @ vectors.T  # [size, sentences]
    own_say = (vectors * solver.T).sum(1, keepdims=True)  # [sentences, 1]
    return (vectors @ (solver @ wanted) - own_say * wanted) / (1 - own_say)
