"""Saves a run as it goes, and finds where it was."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from soda.errors import SettingError
from soda.training.folder import damage_in, read_arrays, write_arrays
from soda.training.learner import Learner
from soda.training.loop import Position

_INTERVAL = 10.0  # seconds
_BEST = "best/"


@dataclass
class Checkpoint:
    path: Path
    job: str  # a digest of the data, the settings and the seed
    learner: Learner
    folds: dict[str, Any] | None = None  # what cross-validation found, once it is done
    _saved_at: float = field(default=-_INTERVAL, init=False)

    def save(self, at: Position) -> None:
        """Does nothing if the last save was moments ago."""
        if time.monotonic() - self._saved_at < _INTERVAL:
            return
        place = {name: value for name, value in vars(at).items() if name != "best_weights"}
        arrays = self.learner.state() | {_BEST + name: weights for name, weights in at.best_weights.items()}
        write_arrays(self.path, {"job": self.job, "position": place, "folds": self.folds}, arrays)
        self._saved_at = time.monotonic()

    def resume(self) -> Position:
        record, arrays = read_arrays(self.path)
        if record.get("job") != self.job:
            raise SettingError(
                f"{self.path}: This run began with other data, settings or another seed. "
                "Give the same ones, or leave out --resume to start again."
            )
        with damage_in(self.path):
            self.learner.restore(arrays)
            self.folds = record["folds"]
            best = {name.removeprefix(_BEST): weights for name, weights in arrays.items() if name.startswith(_BEST)}
            return Position(**record["position"], best_weights=best)
