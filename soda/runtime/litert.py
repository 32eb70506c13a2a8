"""Runs a .tflite export on LiteRT."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from queue import Empty, SimpleQueue
from threading import Event, Lock

from soda.core import _native
from soda.errors import DamagedModelError
from soda.extras import needs_extra
from soda.runtime.parser import NO_SCORES, Scores
from soda.silence import silenced

with needs_extra("tflite", "Running a .tflite model"):
    import numpy as np
    from ai_edge_litert.interpreter import Interpreter

_announcing, _announced = Lock(), Event()


def _open(file: bytes) -> Interpreter:
    """XNNPACK, which makes the graph three times as fast, announces itself on standard error once in a process."""
    interpreter = Interpreter(model_content=file, num_threads=1)
    with _announcing, nullcontext() if _announced.is_set() else silenced():
        interpreter.allocate_tensors()
        _announced.set()
    return interpreter


class Runner:
    """An interpreter, which only one thread may use at a time."""

    def __init__(self, file: bytes) -> None:
        self.interpreter = _open(file)
        inputs, outputs = self.interpreter.get_input_details(), self.interpreter.get_output_details()
        indices = {end["name"]: end["index"] for end in (*inputs, *outputs)}
        self.inputs = indices["projection"], indices["characters"]
        self.outputs = indices["tag_scores"], indices["intent_scores"]
        self.tokens = 0

    def run(self, tokens: int, projection: bytes, characters: bytes) -> Scores:
        interpreter = self.interpreter
        inputs = np.frombuffer(projection, np.float32), np.frombuffer(characters, np.int32)
        if tokens != self.tokens:
            for index, values in zip(self.inputs, inputs, strict=True):
                interpreter.resize_tensor_input(index, (1, tokens, len(values) // tokens))
            interpreter.allocate_tensors()
            self.tokens = tokens
        for index, values in zip(self.inputs, inputs, strict=True):
            interpreter.set_tensor(index, values.reshape(1, tokens, -1))
        interpreter.invoke()
        return interpreter.get_tensor(self.outputs[0]).tobytes(), interpreter.get_tensor(self.outputs[1]).tobytes()


class LiteRT:
    def __init__(self, file: bytes, core: _native.Model) -> None:
        self._file, self._core = file, core
        self._idle: SimpleQueue[Runner] = SimpleQueue()
        try:
            self._idle.put(Runner(file))
        except (ValueError, RuntimeError, KeyError) as error:
            raise DamagedModelError(f"LiteRT cannot load the model's graph ({error}). Export it again.") from error

    def scores(self, texts: Sequence[str]) -> Iterator[Scores]:
        for text in texts:
            encoded = self._core.encode(text)
            try:
                runner = self._idle.get_nowait()
            except Empty:
                runner = Runner(self._file)
            scores = runner.run(*encoded) if encoded[0] else NO_SCORES
            self._idle.put(runner)
            yield scores
