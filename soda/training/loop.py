"""The one training loop: for a device model, a teacher, and pretraining.

An epoch's batches depend only on the seed and the epoch's number, so a run can go on from any step.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from soda.errors import SettingError
from soda.training.progress import Progress

Arrays = dict[str, Any]


class Learner(Protocol):
    """A network, its optimizer, and the sentences that it learns from."""

    learning_rate: float

    def batches(self, rng: Random) -> Sequence[Any]:
        """One epoch's."""

    def step(self, batch: Any, step: int, pace: float) -> float:
        """Learns from `batch`, and gives its mean loss. `step` counts from 1, and `pace` scales the learning rates."""

    def state(self) -> Arrays:
        """All that a resumed run needs to go on."""

    def restore(self, state: Mapping[str, Any]) -> None: ...


@dataclass
class Position:
    """What comes next in a run, and its best so far."""

    epoch: int = 0
    batch: int = 0  # of that epoch
    step: int = 1
    best_epoch: int = 0
    best_score: float = -1.0
    best_state: Arrays = field(default_factory=dict)


@dataclass(frozen=True)
class EarlyStop:
    """Ends a run after `patience` epochs without a better `score`, and goes back to the best."""

    score: Callable[[], float]
    patience: int


@dataclass(frozen=True)
class Run:
    learner: Learner
    epochs: int
    seed: int
    warm_up: float = 0.05  # the share of the run in which the pace rises. It then falls to zero.
    early_stop: EarlyStop | None = None  # with it, the pace is constant

    def fit(self, at: Position, progress: Progress, save: Callable[[Position], None] = lambda _: None) -> None:
        while at.epoch < self.epochs and not self._has_stalled(at):
            news = f"loss {self._finish_epoch(at, progress, save):.3f}"
            if self.early_stop:
                score = self.early_stop.score()
                news += f", validation {score:.1%}"
                if score > at.best_score:
                    at.best_epoch, at.best_score, at.best_state = at.epoch, score, self.learner.state()
            progress.finish_epoch(news)
            save(at)
        progress.close()
        if at.best_state:
            self.learner.restore(at.best_state)

    def _has_stalled(self, at: Position) -> bool:
        return self.early_stop is not None and at.epoch - at.best_epoch >= self.early_stop.patience

    def _finish_epoch(self, at: Position, progress: Progress, save: Callable[[Position], None]) -> float:
        """Gives the mean loss."""
        batches = self.learner.batches(Random(f"{self.seed}/{at.epoch}"))
        losses = []
        for index in range(at.batch, len(batches)):
            done = (at.epoch + (index + 0.5) / len(batches)) / self.epochs
            losses.append(self.learner.step(batches[index], at.step, self._pace(done)))
            if not math.isfinite(losses[-1]):
                raise SettingError(f"Training diverged. Try --set learning_rate={self.learner.learning_rate / 4:g}.")
            at.batch, at.step = index + 1, at.step + 1
            progress.reach(at.epoch + at.batch / len(batches), losses[-1])
            if at.batch < len(batches):
                save(at)
        at.epoch, at.batch = at.epoch + 1, 0
        return sum(losses) / len(losses)

    def _pace(self, done: float) -> float:
        return 1.0 if self.early_stop else min(done / self.warm_up, (1 - done) / (1 - self.warm_up))
