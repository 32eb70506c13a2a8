"""Shows how far training is: a bar on a terminal, and a line for each tenth in a log."""

import sys

from tqdm import tqdm


class Progress:
    def __init__(self, title: str, epochs: int, done: int, quiet: bool) -> None:
        self._title, self._epochs, self._quiet = title, epochs, quiet
        self._bar = tqdm(
            desc=title,
            total=epochs,
            initial=done,
            disable=quiet or None,
            bar_format="{desc} {percentage:3.0f}%|{bar:24}| epoch {n:.0f}/{total} {elapsed}<{remaining}{postfix}",
        )

    def advance(self, epochs: float) -> None:
        if not self._bar.disable:
            self._bar.update(min(epochs, self._epochs - self._bar.n))

    def finish_epoch(self, epoch: int, news: str) -> None:
        """`epoch` counts from 1."""
        self._bar.set_postfix_str(news, refresh=False)
        if self._bar.disable and not self._quiet and epoch * 10 // self._epochs > (epoch - 1) * 10 // self._epochs:
            print(f"{self._title}: epoch {epoch}/{self._epochs}, {news}", file=sys.stderr, flush=True)

    def close(self) -> None:
        self._bar.close()
