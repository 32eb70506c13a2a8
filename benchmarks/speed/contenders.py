"""What is timed from Python. Each contender imports only its own runtime, because cold starts go through here too."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import soda

PRESETS = ("paper", "large", "base", "small", "tiny")
EXPORTS = ("model.soda", "model.tflite", "model.onnx")
Job = Callable[[], object]


class Contender(NamedTuple):
    model: str  # its folder
    file: str

    @property
    def name(self) -> str:
        return f"{self.model}/{self.file}"

    @property
    def suffix(self) -> str:
        return self.file.partition(".")[2]

    @property
    def runtime(self) -> str:
        """The package whose native libraries run it."""
        return {"soda": "soda", "tflite": "ai_edge_litert", "crfsuite": "pycrfsuite"}.get(self.suffix, "onnxruntime")

    def files(self, root: Path) -> list[Path]:
        beside = {"plain": ["manifest"], "slots": ["intents.pickle"]}.get(self.file.partition(".")[0], [])
        return [root / self.model / name for name in (self.file, *beside)]


CONTENDERS = [
    *(Contender(preset, file) for preset in PRESETS for file in (*EXPORTS, "plain.tflite", "plain.onnx")),
    Contender("crfsuite", "slots.crfsuite"),
    Contender("teacher", "teacher.npz"),
    Contender("distilbert", "teacher.npz"),
]


def parse_function(contender: Contender, root: Path) -> Callable[[str], soda.Parse]:
    file, *beside = contender.files(root)
    if contender.suffix == "crfsuite":
        import pickle

        from benchmarks import baseline

        (labels, classifier), tagger = pickle.loads(beside[0].read_bytes()), baseline.open_tagger(file)
        return lambda text: baseline.parse(text, classifier.predict([text])[0], tagger, labels)
    if not beside:
        return soda.load(file.parent if contender.suffix == "npz" else file).parse
    # A plain conversion borrows our tokenizer, projection and decoder.
    if contender.suffix == "tflite":
        from soda.runtime.litert import LiteRT as Backend
    else:
        from soda.runtime.onnx_runtime import OnnxRuntime as Backend
    return soda.Parser(beside[0].read_bytes(), partial(Backend, file.read_bytes())).parse


def network_jobs(contender: Contender, root: Path, texts: list[str]) -> list[Job]:
    """For each text, a call of the runtime on inputs that are ready. Not for .soda files, which engine.py times."""
    from benchmarks import baseline
    from soda.features.tokens import tokenize
    from soda.runtime.litert import Runner
    from soda.runtime.onnx_runtime import open_session
    from soda.runtime.parser import open_core

    file = contender.files(root)[0]
    if contender.suffix == "crfsuite":
        from pycrfsuite import ItemSequence

        tagger, sentences = baseline.open_tagger(file), ([token.word for token in tokenize(text)] for text in texts)
        return [partial(tagger.tag, ItemSequence(baseline.features(words))) for words in sentences]
    if contender.suffix == "npz":
        graph, inputs = _encoder_inputs(file, texts)
    else:
        graph, core = file.read_bytes(), open_core(file.with_name("manifest").read_bytes())
        if contender.suffix == "tflite":
            runner = Runner(graph)
            return [partial(runner.run, *core.encode(text)) for text in texts]
        inputs = [graph_inputs(*core.encode(text)) for text in texts]
    session = open_session(graph)
    return [partial(session.run, ["tag_scores", "intent_scores"], each) for each in inputs]


def graph_inputs(tokens: int, projection: bytes, characters: bytes) -> dict[str, Any]:
    import numpy as np

    given = {"projection": np.frombuffer(projection, np.float32), "characters": np.frombuffer(characters, np.int32)}
    return {name: values.reshape(1, tokens, -1) for name, values in given.items()}


def _encoder_inputs(file: Path, texts: list[str]) -> tuple[bytes, list[dict[str, Any]]]:
    import numpy as np

    from soda.teacher.wordpieces import Wordpieces
    from soda.training.folder import read_arrays

    record, arrays = read_arrays(file)
    sentences = map(Wordpieces(arrays["tokenizer"].tobytes().decode(), record["positions"]).read, texts)
    inputs = [{name: np.array(getattr(each, name)) for name in (*each._fields, "inside")} for each in sentences]
    return arrays["graph"].tobytes(), inputs
