"""From how the user's own sentences sound to the guard, decides what it may hold against a new one."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from soda.data.tags import Labels, Tagged
from soda.model.guard import FIRST_MOOD, IS_RULED_OUT, Mood

# These were chosen on validation data.
_SURE = 0.6  # of a sentence's mood, for it to count
_OF_AN_INTENT = 0.03  # the share of its sentences that opens it to a mood
_TELLING = [Mood.QUESTION, Mood.REPORT]
_OF_AN_ANSWERING_INTENT = 0.25  # the share of those two that opens an intent to both
_OF_THE_APP = 0.08  # the share of reports in an app that is told of troubles, rather than given commands


def open_moods(sentences: Sequence[Tagged], scores: Sequence[Any], intents: int, answers: Collection[int]) -> Any:
    """[intents, moods]: those in which each intent may be meant. `scores` are the guard's, [T, scores] each.

    `answers` are the ready-made intents. "That's right" is a report, and yet tells nothing of what sort of app it is.
    """
    votes = np.exp([each[:, FIRST_MOOD:].mean(0) for each in scores])  # [sentences, moods]
    heard = votes / votes.sum(1, keepdims=True) > _SURE
    members = np.equal.outer(range(intents), [sentence.intent for sentence in sentences])  # [intents, sentences]
    shares = members @ heard.astype(float) / np.maximum(members.sum(1, keepdims=True), 1)
    is_open = shares >= _OF_AN_INTENT
    is_open[:, Mood.COMMAND] = True
    # Who asks "where is my card" may as well say "my card is not here", and the answer does no harm.
    is_open[np.ix_(shares[:, _TELLING].sum(1) >= _OF_AN_ANSWERING_INTENT, _TELLING)] = True
    reports = np.delete(shares[:, Mood.REPORT], list(answers))
    if reports.size and reports.mean() >= _OF_THE_APP:
        is_open[:, [Mood.QUESTION, Mood.REPORT, Mood.NEGATED]] = True
    return is_open


def packed_rules(is_open: Any, sentences: Sequence[Tagged], scores: Sequence[Any], labels: Labels) -> bytes:
    """The manifest's section: each intent's barred moods, and whether each slot may be negated."""
    barred = ~is_open @ (1 << np.arange(len(Mood)))
    balance = np.zeros(len(labels.slots))  # the mentions that are wanted, less those that are ruled out
    for sentence, own in zip(sentences, scores, strict=True):
        for slot, first, last in sentence.spans:
            balance[slot] -= np.sign(own[first : last + 1, IS_RULED_OUT].sum())
    return bytes(barred.tolist()) + bytes((balance >= 0).tolist())
