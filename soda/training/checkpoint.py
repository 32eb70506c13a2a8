"""Saves a run as it goes, and finds where it was."""

import time
from pathlib import Path
from typing import Any

from soda.errors import SettingError
from soda.training.folder import damage_in, read_arrays, write_arrays
from soda.training.loop import Learner, Position

_INTERVAL = 60.0  # seconds, within an epoch
# BERT-base's state is a gigabyte, so saving is held to this share of the time.
_TIME_SHARE = 0.02
_BEST = "best/"


class Checkpoint:
    def __init__(self, path: Path, job: str, learner: Learner) -> None:
        """`job` is a digest of all that decides the result: the data, any encoder, the settings and the seed."""
        self.path, self._job, self._learner = path, job, learner
        self.folds: dict[str, Any] | None = None  # what cross-validation found, once it is done
        self._saved_at, self._cost = time.monotonic(), 0.0

    def save_if_due(self, at: Position) -> None:
        start = time.monotonic()
        if start - self._saved_at < max(self._cost / _TIME_SHARE, _INTERVAL if at.batch else 0):
            return
        place = {name: value for name, value in vars(at).items() if name != "best_state"}
        arrays = self._learner.state() | {_BEST + name: values for name, values in at.best_state.items()}
        write_arrays(self.path, {"job": self._job, "position": place, "folds": self.folds}, arrays)
        self._saved_at = time.monotonic()
        self._cost = self._saved_at - start

    def resume(self) -> Position:
        record, arrays = read_arrays(self.path)
        if record.get("job") != self._job:
            raise SettingError(
                f"{self.path}: This run began with other data, settings, another encoder or another seed. "
                "Give the same ones, or leave out --resume to start again."
            )
        with damage_in(self.path):
            self._learner.restore(arrays)
            self.folds = record["folds"]
            best = {name.removeprefix(_BEST): values for name, values in arrays.items() if name.startswith(_BEST)}
            return Position(**record["position"], best_state=best)
