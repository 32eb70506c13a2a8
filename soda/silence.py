"""Keeps the runtimes' chatter off standard error."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def silenced() -> Iterator[None]:
    """Drops what native code writes to standard error, which some of TensorFlow does whatever its log level."""
    try:
        saved = os.dup(2)
    except OSError:  # a service may have none
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
