"""The training loop. An epoch depends only on the seed, its number and the state before it, so it can be resumed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from soda.errors import SettingError
from soda.model.network import Weights
from soda.training.batches import by_length, encode
from soda.training.learner import Learner
from soda.training.lessons import Lessons
from soda.training.progress import Progress

_WARM_UP = 0.05


@dataclass
class Position:
    """How far a run has come."""

    epoch: int = 0
    step: int = 0
    best_epoch: int = 0
    best_score: float = -1.0
    best_weights: Weights = field(default_factory=dict)


@dataclass(frozen=True)
class Run:
    learner: Learner
    lessons: Lessons
    word_table: bytes
    epochs: int
    seed: int
    # With it, the learning rate is constant and the best epoch's weights are kept. Without, the rate falls to zero.
    validate: Callable[[], float] | None = None

    def fit(self, at: Position, progress: Progress, save: Callable[[Position], None] | None = None) -> None:
        network = self.learner.network
        while at.epoch < self.epochs and not (self.validate and at.epoch - at.best_epoch >= network.settings.patience):
            news = f"loss {self._epoch(at, progress):.3f}"
            if self.validate:
                score = self.validate()
                news += f", validation {score:.1%}"
                if score > at.best_score:
                    at.best_epoch, at.best_score, at.best_weights = at.epoch, score, network.snapshot()
            progress.finish_epoch(at.epoch, news)
            if save:
                save(at)
        progress.close()
        if at.best_weights:
            network.restore(at.best_weights)

    def _epoch(self, at: Position, progress: Progress) -> float:
        settings = self.learner.network.settings
        rng = Random(f"{self.seed}/{at.epoch}")
        sentences = self.lessons.epoch(rng)
        batches = by_length([len(sentence.words) for sentence in sentences], settings.batch_size, rng)
        encoded = encode([sentence.words for sentence in sentences], batches, settings, self.word_table)
        total = 0.0
        for index, (batch, features) in enumerate(zip(batches, encoded, strict=True)):
            done = (at.epoch + (index + 0.5) / len(batches)) / self.epochs
            rate = settings.learning_rate * (1 if self.validate else min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)))
            at.step += 1
            total += self.learner.step(features, [sentences[each] for each in batch], self.seed, at.step, rate)
            progress.advance(1 / len(batches))
        if not math.isfinite(total):
            raise SettingError(f"Training diverged. Try --set learning_rate={settings.learning_rate / 4:g}.")
        at.epoch += 1
        return total / len(batches)
