"""Saves a command that runs TensorFlow the seconds that it would spend on starting and ending what it never uses."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OPTIONAL_FOR_KERAS = ("matplotlib", "pandas", "sklearn")  # it imports each that is installed
_NEW_OBJECTS_FOR_A_COLLECTION = 200_000  # importing and tracing make a million that are no garbage


@contextmanager
def quick_start() -> Iterator[None]:
    """Not for the Python API, whose caller may want Keras whole."""
    atexit.register(gc.freeze)  # or Python would search all of TensorFlow for garbage as it exits
    hidden = [name for name in _OPTIONAL_FOR_KERAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    thresholds = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS_FOR_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        for name in hidden:
            del sys.modules[name]
