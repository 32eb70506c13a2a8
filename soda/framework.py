"""TensorFlow and Keras, imported without their start-up noise. Import them from here."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from soda.extras import needs_extra

__all__ = ["keras", "silenced", "tf"]


@contextmanager
def silenced() -> Iterator[None]:
    """Drops what native code writes to standard error, which some of TensorFlow does whatever its log level."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ["KERAS_BACKEND"] = "tensorflow"
with needs_extra("train", "Training, exporting or opening a training folder"), silenced():
    import keras
    import tensorflow as tf

    tf.config.list_physical_devices()  # complains once of a missing GPU driver
tf.get_logger().setLevel(logging.ERROR)
logging.getLogger("absl").setLevel(logging.ERROR)
