"""The teacher and DistilBERT as teacher folders, with int8 weights."""

from pathlib import Path
from typing import NamedTuple

from soda.framework import silenced  # first, so that TensorFlow starts quietly

# isort: split
import onnx

from benchmarks.corpora import sentences_of
from benchmarks.speed.plain import quantized
from benchmarks.teacher import MINILM
from soda.data.tags import Labels
from soda.runtime.manifest import Manifest, Transitions
from soda.teacher.encoder import Encoder
from soda.teacher.graph import write_graph
from soda.teacher.network import AwteBert
from soda.teacher.settings import TeacherSettings
from soda.teacher.trained import write_teacher
from soda.teacher.wordpieces import Wordpieces
from soda.training.folder import read_arrays

# Width and settings. Both have 6 layers of 12 heads, and BERT's uncased vocabulary. DistilBERT gets plain heads.
_SHAPES = {
    "teacher": (384, TeacherSettings()),
    "distilbert": (768, TeacherSettings(wordpiece_attention=False, intent_feature=False, crf=False)),
}


class Parts(NamedTuple):
    manifest: bytes
    graph: bytes
    wordpieces: Wordpieces


def read(file: Path) -> Parts:
    record, arrays = read_arrays(file)
    wordpieces = Wordpieces(arrays["tokenizer"].tobytes().decode(), record["positions"])
    return Parts(arrays["manifest"].tobytes(), arrays["graph"].tobytes(), wordpieces)


def untrained(name: str) -> Parts:
    """Random weights take the network the same time."""
    with silenced():
        from keras_hub.models import BertBackbone

    (width, settings), wordpieces = _SHAPES[name], Encoder(MINILM).wordpieces
    backbone = BertBackbone(len(wordpieces), num_layers=6, num_heads=12, hidden_dim=width, intermediate_dim=4 * width)
    labels = Labels.of(sentences_of("atis", "train"), {})
    network = AwteBert(backbone, labels, settings, seed=0)
    manifest = Manifest(labels, Transitions(*network.crf.quantized()), confined=False)
    return Parts(manifest.to_file(), write_graph(network), wordpieces)


def write_in_int8(parts: Parts, file: Path) -> None:
    graph = quantized(onnx.load_from_string(parts.graph))
    if len(graph) > 0.27 * len(parts.graph):
        raise RuntimeError("The quantizer left matrices in float32, so the encoder would be unfairly slow.")
    write_teacher(file, parts.manifest, graph, parts.wordpieces)
