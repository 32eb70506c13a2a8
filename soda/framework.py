"""TensorFlow and Keras, imported without their start-up noise. Import them from here."""

import logging
import os

from soda.extras import needs_extra
from soda.silence import silenced

__all__ = ["keras", "silenced", "tf"]

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ["KERAS_BACKEND"] = "tensorflow"
with needs_extra("train", "Training, exporting or opening a training folder"), silenced():
    import keras
    import tensorflow as tf

    tf.config.list_physical_devices()  # complains once of a missing GPU driver
tf.get_logger().setLevel(logging.ERROR)
logging.getLogger("absl").setLevel(logging.ERROR)
