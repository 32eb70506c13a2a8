"""Runs a .tflite export on LiteRT."""

from collections.abc import Iterator, Sequence
from queue import Empty, SimpleQueue

from soda.core import _native
from soda.errors import DamagedModelError
from soda.extras import needs_extra
from soda.runtime.parser import NO_SCORES, Scores

with needs_extra("tflite", "Running a .tflite model"):
    import numpy as np
    from ai_edge_litert.interpreter import Interpreter, OpResolverType


class _Runner:
    """An interpreter, which only one thread may use at a time."""

    def __init__(self, file: bytes) -> None:
        # The default delegate is set up again for every new length, which takes longer than the graph itself.
        resolver = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        self.interpreter = Interpreter(model_content=file, num_threads=1, experimental_op_resolver_type=resolver)
        signature = self.interpreter.get_signature_runner()
        inputs, outputs = signature.get_input_details(), signature.get_output_details()
        self.inputs = [inputs[name]["index"] for name in ("projection", "characters")]
        self.outputs = [outputs[name]["index"] for name in ("tag_scores", "intent_scores")]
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
        self._idle: SimpleQueue[_Runner] = SimpleQueue()
        try:
            self._idle.put(_Runner(file))
        except (ValueError, RuntimeError, KeyError) as error:
            raise DamagedModelError(f"LiteRT cannot load the model's graph ({error}). Export it again.") from error

    def scores(self, texts: Sequence[str]) -> Iterator[Scores]:
        for text in texts:
            encoded = self._core.encode(text)
            try:
                runner = self._idle.get_nowait()
            except Empty:
                runner = _Runner(self._file)
            scores = runner.run(*encoded) if encoded[0] else NO_SCORES
            self._idle.put(runner)
            yield scores
