"""Takes only a part of the way from an earlier model's weights to the retrained ones.

Along that way, the first part fixes the most sentences and the last breaks the most.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from soda.data.example import Example
from soda.data.model_labelled import own
from soda.evaluation import metrics
from soda.evaluation.changes import changes
from soda.model.weights import Weights
from soda.training.fixing.carrying import rounding_alike
from soda.training.trained import Trained

_MOST_BROKEN = 0.02  # of the earlier model's right answers, which leaves room for chance under 3%
_SHARES = 1.0, 0.7, 0.5, 0.35, 0.25, 0.2, 0.15, 0.1, 0.05  # of the way
_BROKEN_AT_THE_END = 0.13  # as is usual with slots and few sentences. It grows about evenly along the way.
_TRUST = 150  # that figure counts as much as so many of the user's own validation sentences
_MOST_SENTENCES = 2000


def held_back(
    trained: Trained, start: Weights, earlier: Trained, valid: Sequence[Example]
) -> tuple[Trained, dict[str, float]]:
    """As far from `start` as is likely to be safe, and that model's scores on `valid`, if there is any."""
    valid, labels = own(valid)[:: len(valid) // _MOST_SENTENCES + 1], trained.labels

    def judged(model: Trained) -> list[metrics.Outcome]:
        parses = model.numpy_parser().parse_many([example.text for example in valid], threads=1)
        return metrics.compare(valid, parses, has_intents=bool(labels.intents), has_slots=bool(labels.slots))

    before = judged(earlier)
    for share in _SHARES:
        weights = {name: each + np.float32(share) * (trained.weights[name] - each) for name, each in start.items()}
        model = replace(trained, weights=rounding_alike(weights, earlier))
        now = judged(model)
        found = changes("", before, now)
        if len(found.broke) + _TRUST * _BROKEN_AT_THE_END * share <= _MOST_BROKEN * (found.right_before + _TRUST):
            break
    if not valid:
        return model, {}
    figures = metrics.summarize(now).to_dict()
    scores = {name: figures[name] for name in metrics.HEADLINE} | {"still_right": found.still_right}
    return model, {name: score for name, score in scores.items() if score is not None}
