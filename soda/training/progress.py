"""Shows how far training is: a bar on a terminal, and in a log a line for each tenth, or for each minute."""

import sys
import time

from tqdm import tqdm

_LONGEST_SILENCE = 60.0  # seconds, in a log


class Progress:
    def __init__(self, title: str, epochs: int, done: int, quiet: bool, unit: str = "epoch") -> None:
        self._title, self._epochs, self._done, self._unit = title, epochs, done, unit
        self._bar = tqdm(
            desc=title,
            total=epochs,
            initial=done,
            disable=quiet or None,
            unit=unit,
            bar_format="{desc} {percentage:3.0f}%|{bar:24}| {unit} {n:.0f}/{total} {elapsed}<{remaining}{postfix}",
        )
        self._writes_lines = self._bar.disable and not quiet
        self._written_at = time.monotonic()

    def reach(self, epochs: float, loss: float | None = None) -> None:
        if not self._bar.disable:
            self._bar.update(epochs - self._bar.n)
        if loss is not None and time.monotonic() - self._written_at > _LONGEST_SILENCE:
            self._write(f"{epochs / self._epochs:.0%}, loss {loss:.3f}")

    def finish_epoch(self, news: str = "") -> None:
        self._bar.set_postfix_str(news, refresh=False)
        self._done += 1
        if self._done * 10 // self._epochs > (self._done - 1) * 10 // self._epochs:
            self._write(f"{self._unit} {self._done}/{self._epochs}, {news}".removesuffix(", "))

    def close(self) -> None:
        self._bar.close()

    def _write(self, line: str) -> None:
        self._written_at = time.monotonic()
        if self._writes_lines:
            print(f"{self._title}: {line}", file=sys.stderr, flush=True)
