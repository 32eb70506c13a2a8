"""Runs an .onnx export on ONNX Runtime."""

from collections.abc import Iterator, Sequence

from soda.core import _native
from soda.errors import DamagedModelError
from soda.extras import needs_extra
from soda.offline_onnxruntime import onnxruntime
from soda.runtime.parser import NO_SCORES, Scores

with needs_extra("onnx", "Running an .onnx model"):
    import numpy as np


def open_session(file: bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    """One thread is best for one sentence, which is too little work to share. 0 takes every core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


class OnnxRuntime:
    def __init__(self, file: bytes, core: _native.Model) -> None:
        self._core = core
        try:
            self._session = open_session(file)
        except Exception as error:  # ONNX Runtime's errors have no closer base
            raise DamagedModelError(
                f"ONNX Runtime cannot load the model's graph ({error}). Export it again."
            ) from error

    def scores(self, texts: Sequence[str]) -> Iterator[Scores]:
        for text in texts:
            tokens, projection, characters = self._core.encode(text)
            if not tokens:
                yield NO_SCORES
                continue
            inputs = {
                "projection": np.frombuffer(projection, np.float32).reshape(1, tokens, -1),
                "characters": np.frombuffer(characters, np.int32).reshape(1, tokens, -1),
            }
            tag_scores, intent_scores = self._session.run(["tag_scores", "intent_scores"], inputs)
            yield tag_scores.tobytes(), intent_scores.tobytes()
