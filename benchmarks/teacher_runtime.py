"""Times a teacher's network on ONNX Runtime, which serves it, against the same network as a `tf.function`.

    python -m benchmarks.teacher_runtime

Both take one SNIPS sentence at a time, on one thread. Tuning does not change the time, so the encoders are untuned.
"""

import json
from pathlib import Path

from benchmarks.corpora import sentences_of
from benchmarks.machine import processor
from benchmarks.teacher import BERT, MINILM
from soda.data.tags import Labels
from soda.evaluation.latency import measure
from soda.framework import tf
from soda.teacher.backend import TeacherBackend
from soda.teacher.encoder import Encoder
from soda.teacher.graph import write_graph
from soda.teacher.network import BATCH_SIGNATURE, AwteBert, Batch
from soda.teacher.settings import TeacherSettings

RESULTS = Path(__file__).parent / "results" / "teacher_runtime.json"


def median_milliseconds(name: str) -> dict[str, float]:
    examples, encoder = sentences_of("snips"), Encoder(name)
    network = AwteBert(encoder.backbone(0), Labels.of(examples, {}), TeacherSettings(), seed=0)
    backend = TeacherBackend(write_graph(network), encoder.wordpieces, has_intents=True)
    compiled = tf.function(network.call, input_signature=[BATCH_SIGNATURE], autograph=False)
    runtimes = {
        "onnx_runtime": lambda text: next(backend.scores([text])),
        "tensorflow": lambda text: [each.numpy() for each in compiled(Batch.of([encoder.wordpieces.read(text)]))],
    }
    latencies = measure(list(runtimes.values()), [example.text for example in examples], calls=100)
    return {runtime: round(latency.p50 / 1000, 1) for runtime, latency in zip(runtimes, latencies, strict=True)}


def main() -> None:
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    result = {"processor": processor(), "p50_ms": {name: median_milliseconds(name) for name in (MINILM, BERT)}}
    RESULTS.write_text(json.dumps(result, indent=1) + "\n")
    print(json.dumps(result))


if __name__ == "__main__":
    main()
