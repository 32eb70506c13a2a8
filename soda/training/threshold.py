"""Chooses the threshold of rejection at which the two mistakes, to lose a command and to act on none, cost least."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

_THRESHOLDS = np.arange(2, 61) / 100  # with more confidence than the last, an intent is likely enough to act on

# These were chosen on validation data.
_LOSS_COST = 4.0  # of losing a share of the commands, beside accepting that share of the rest: commands are commoner
_MISREAD_COST = 0.5  # of a command that would have got a wrong intent, beside one that would not
# The final network is surer than those of the folds. With slots it trains for so much longer that this evens out.
_LOSS_AFTER_FOLDS = 0.7
_BLUR = 0.6  # of a confidence, in log odds: another sentence like it would have a slightly different one
# Few sentences say little, so what is usual counts beside them as this many more.
_USUAL_SENTENCES = 30
_USUAL_LOSS = 0.15  # times the threshold
_NEAR_MISS_SHARE, _NEAR_MISS_POWER = 0.6, 0.4  # everyday sentences hold no near misses, which get any confidence

# For a model that has no everyday sentences.
_REJECTED_SHARE = 0.03  # of the user's own kind of sentence: the price of turning away most unrelated ones
_REJECTED_IN_FOLDS = 0.04  # whose networks are less sure than the final one, which learns from more
_HIGHEST_BY_SHARE = 0.75


class Confidences(NamedTuple):
    """The best intent's, for sentences that were held out."""

    right: Sequence[float]  # commands whose best intent is the right one
    misread: Sequence[float]  # the other commands
    unrelated: Sequence[float]  # the user's own sentences of no intent
    everyday: Sequence[float]


def choose_threshold(found: Confidences, from_folds: bool, has_slots: bool = True) -> float:
    """The user's unrelated sentences can only raise it: those that are easy to reject say nothing of the others."""
    commands = len(found.right) + len(found.misread)
    lost = _below(found.right) + _MISREAD_COST * _below(found.misread)  # [thresholds]
    lost = (lost + _USUAL_SENTENCES * _USUAL_LOSS * _THRESHOLDS) / (commands + _USUAL_SENTENCES)
    rejected = _NEAR_MISS_SHARE * _THRESHOLDS**_NEAR_MISS_POWER  # [thresholds]: the share of unrelated sentences
    if found.everyday:
        if from_folds and not has_slots:
            lost *= _LOSS_AFTER_FOLDS
        rejected += (1 - _NEAR_MISS_SHARE) * _below(found.everyday) / len(found.everyday)
        threshold = _cheapest(lost, rejected)
    else:
        threshold = _by_share(found, _REJECTED_IN_FOLDS if from_folds else _REJECTED_SHARE)
    if found.unrelated:
        rejected = (_below(found.unrelated) + _USUAL_SENTENCES * rejected) / (len(found.unrelated) + _USUAL_SENTENCES)
        threshold = max(threshold, _cheapest(lost, rejected))
    return threshold


def _cheapest(lost: Any, rejected: Any) -> float:
    return float(_THRESHOLDS[np.argmin(_LOSS_COST * lost - rejected)])


def _by_share(found: Confidences, share: float) -> float:
    # To turn away a sentence that would have been misread costs nothing, so a weak model may reject more.
    of_all = np.quantile([*found.right, *found.misread] or [0.5], share)
    of_the_right = np.quantile(found.right or [0.5], _REJECTED_SHARE / 2)
    return min(float(max(of_all, of_the_right)), _HIGHEST_BY_SHARE)


def _below(confidences: Sequence[float]) -> Any:
    """[thresholds]: how many of them each threshold would reject, with each confidence blurred."""
    margins = _log_odds(_THRESHOLDS)[:, None] - _log_odds(confidences)
    return (1 / (1 + np.exp(-margins / _BLUR))).sum(1)


def _log_odds(chances: Any) -> Any:
    chances = np.clip(chances, 1e-6, 1 - 1e-6)
    return np.log(chances / (1 - chances))
