"""Saves a teacher's run as it goes, and finds where it was."""

import time
from pathlib import Path
from typing import NamedTuple

from soda.errors import SettingError
from soda.teacher.learner import Learner
from soda.training.folder import damage_in, read_arrays, write_arrays

_INTERVAL = 60.0  # seconds, within an epoch
# BERT-base's state is a gigabyte, so saving is held to this share of the time.
_TIME_SHARE = 0.02


class Position(NamedTuple):
    """What comes next."""

    epoch: int = 0
    batch: int = 0  # of that epoch
    step: int = 1


class Checkpoint:
    def __init__(self, path: Path, job: str, learner: Learner) -> None:
        """`job` is a digest of the data, the encoder, the settings and the seed."""
        self.path, self._job, self._learner = path, job, learner
        self._saved_at, self._cost = time.monotonic(), 0.0

    def save_if_due(self, at: Position) -> None:
        start = time.monotonic()
        if start - self._saved_at >= max(self._cost / _TIME_SHARE, _INTERVAL if at.batch else 0):
            write_arrays(self.path, {"job": self._job, "position": at}, self._learner.state())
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
            return Position(*record["position"])
