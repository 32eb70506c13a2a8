"""TensorFlow and Keras, imported without their start-up noise. Import them from here."""

import logging
import os

from soda.errors import ModelError
from soda.extras import needs_extra
from soda.silence import silenced

__all__ = ["keras", "refuse_after_fork", "silenced", "tf"]

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ["KERAS_BACKEND"] = "tensorflow"
with needs_extra("train", "Training, exporting or opening a training folder"), silenced():
    import keras
    import tensorflow as tf

    tf.config.list_physical_devices()  # complains once of a missing GPU driver
tf.get_logger().setLevel(logging.ERROR)
logging.getLogger("absl").setLevel(logging.ERROR)

_process: int | None = None  # the first that ran something in TensorFlow


def refuse_after_fork() -> None:
    """Call it before running TensorFlow. A fork copies none of its threads, so the child would wait for ever."""
    global _process
    _process = _process or os.getpid()
    if _process != os.getpid():
        raise ModelError(
            "A training folder runs in TensorFlow, which cannot go on after a fork. Load its export (model.soda), "
            "or start processes with multiprocessing.get_context('spawn')."
        )
