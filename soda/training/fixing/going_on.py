"""Trains on from an earlier model's weights. New labels learn first, alone; then all the weights do."""

import math
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any

from soda.data.tags import Labels
from soda.model.network import Network
from soda.model.weights import Weights
from soda.training.fixing.carrying import Carrier, rounding_alike
from soda.training.learner import Student
from soda.training.loop import Arrays, Position, Run
from soda.training.progress import Progress
from soda.training.sentences import TrainingSentences
from soda.training.trained import Trained

# These were chosen on validation data.
_NEW_SHARE, _MOST_REPEATS = 0.2, 20  # the sentences that are new make up so much of an epoch, if repeats can do that
_SENTENCES_SHOWN = 15_000  # in all the epochs, unless two epochs have more
_FEWEST_FOR_NEW_LABELS = 5_000  # likewise
_NEW_LABELS_PACE = 4  # they start from nothing, and must overtake scores that are high already


class GoingOn:
    def __init__(self, earlier: Trained, labels: Labels, network: Network, student: Student) -> None:
        self._earlier, self._labels, self._network, self._student = earlier, labels, network, student
        self._carrier = Carrier(earlier, labels)

    def train(self, sentences: TrainingSentences, epochs: int, seed: int, quiet: bool) -> Weights:
        """Gives the weights from which all began to learn. `epochs` is what a new model would get."""
        network, student = self._network, self._student
        student.sentences = self._with_new_repeated(sentences)
        count = len(student.sentences.examples)
        epochs = min(epochs, max(2, math.ceil(_SENTENCES_SHOWN / count)))
        network.restore(self._carrier(network.snapshot()))
        if self._carrier.has_new_labels:
            first_epochs = max(epochs, min(math.ceil(_FEWEST_FOR_NEW_LABELS / count), 4 * epochs))
            learner = _NewLabelsOnly(
                student, network, lambda weights: self._carrier(rounding_alike(weights, self._earlier))
            )
            Run(learner, first_epochs, seed + 1).fit(Position(), Progress("New labels", first_epochs, 0, quiet))
        start = network.snapshot()
        Run(student, epochs, seed).fit(Position(), Progress("Training", epochs, 0, quiet))
        return start

    def _with_new_repeated(self, sentences: TrainingSentences) -> TrainingSentences:
        """A sentence is new if the earlier model lacked it, or had other labels for it."""
        known = {
            (tuple(each.words), each.intent, *each.spans) for each in self._labels.tag_all(self._earlier.sentences)
        }
        new = [
            (example, tagged)
            for example, tagged in zip(sentences.examples, sentences.plain, strict=True)
            if (tuple(tagged.words), tagged.intent, *tagged.spans) not in known
        ]
        repeats = min(int(_NEW_SHARE * len(sentences.examples) / max(len(new), 1)), _MOST_REPEATS)
        repeated = copy(sentences)
        repeated.examples = sentences.examples + [example for example, _ in new] * repeats
        repeated.plain = sentences.plain + [tagged for _, tagged in new] * repeats
        return repeated


class _NewLabelsOnly:
    """A learner that takes back each step's change to the earlier model's weights."""

    def __init__(self, student: Student, network: Network, take_back: Callable[[Weights], Weights]) -> None:
        self._student, self._network, self._take_back = student, network, take_back
        self.learning_rate = student.learning_rate

    def batches(self, rng: Random) -> Sequence[Any]:
        return self._student.batches(rng)

    def step(self, batch: Any, step: int, pace: float) -> float:
        loss = self._student.step(batch, step, pace * _NEW_LABELS_PACE)
        self._network.restore(self._take_back(self._network.snapshot()))
        return loss

    def state(self) -> Arrays:
        return self._student.state()

    def restore(self, state: Mapping[str, Any]) -> None:
        self._student.restore(state)
