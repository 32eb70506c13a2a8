"""A trained model, as its training folder holds it. Only `network` and `parser` start TensorFlow."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from soda.core import _native
from soda.data.example import Example
from soda.data.tags import Labels
from soda.errors import ModelError
from soda.model.architecture import Architecture
from soda.model.settings import Settings
from soda.model.weights import Weights, quantized_transitions
from soda.runtime.manifest import Calibration, Manifest, Transitions
from soda.runtime.parser import Parser
from soda.training.fixing.stored_sentences import as_record, from_record
from soda.training.folder import damage_in, read_arrays, write_arrays
from soda.training.numpy_scoring import NumpyBackend

if TYPE_CHECKING:
    from soda.model.network import Network

_TABLES = "word_table", "exact_words", "kept", "guard", "guard_rules"  # the fields that are bytes


def manifest_of(architecture: Architecture, weights: Weights, labels: Labels, **rest: Any) -> Manifest:
    return Manifest(
        labels,
        Transitions(*quantized_transitions(weights["crf/transitions"])),
        projection_bits=architecture.projection_bits,
        character_width=architecture.character_width,
        confined=architecture.confined,
        **rest,
    )


@dataclass(frozen=True)
class Trained:
    settings: Settings
    labels: Labels
    weights: Weights
    word_table: bytes
    calibration: Calibration
    synonyms: dict[str, dict[str, str]]
    about: dict[str, Any]  # the preset, the seed and the counts of sentences and parameters
    check_sentences: list[str]  # with which each export is compared to the float32 network
    locale: str | None = None
    exact_words: bytes = b""
    fingerprint_version: int = 2  # in 1, which release 1 wrote, only the weights, words and labels count
    kept: bytes = b""  # the table of the sentences that the network alone could get wrong
    sentences: Sequence[Example] = ()  # all that it was trained on. Release 1 did not store them.
    guard: bytes = b""  # as int8, in which every backend runs it
    guard_rules: bytes = b""
    listed: dict[str, list[str]] = field(default_factory=dict)  # slot name -> the listed texts that exports hold

    def write(self, path: Path) -> None:
        record: dict[str, Any] = {name: asdict(getattr(self, name)) for name in ("settings", "labels", "calibration")}
        record |= {name: getattr(self, name) for name in ("synonyms", "listed", "about", "check_sentences", "locale")}
        record["fingerprint_version"] = self.fingerprint_version
        record["sentences"] = list(map(as_record, self.sentences))
        tables = {name: np.frombuffer(getattr(self, name), np.uint8) for name in _TABLES}
        write_arrays(path, record, tables | self.weights)

    @classmethod
    def read(cls, path: Path) -> "Trained":
        record, arrays = read_arrays(path)
        with damage_in(path):
            tables: dict[str, Any] = {name: arrays.pop(name).tobytes() for name in _TABLES if name in arrays}
            trained = cls(
                settings=Settings(**record["settings"]),
                labels=Labels.from_dict(record["labels"]),
                weights=arrays,
                calibration=Calibration(**record["calibration"]),
                synonyms=record["synonyms"],
                listed=record.get("listed", {}),
                about=record["about"],
                check_sentences=record["check_sentences"],
                locale=record.get("locale"),
                fingerprint_version=record.get("fingerprint_version", 1),
                sentences=list(map(from_record, record.get("sentences", ()))),
                **tables,
            )
            try:
                trained.numpy_parser().parse("a", threshold=0)
            except ModelError as error:
                raise ValueError("its weights and labels do not fit its settings") from error
        return trained

    @cached_property
    def network(self) -> "Network":
        from soda.framework import refuse_after_fork
        from soda.model.network import Network

        refuse_after_fork()
        network = Network(self.settings, len(self.labels.slots), len(self.labels.intents))
        network.restore(self.weights)
        return network

    @cached_property
    def manifest(self) -> Manifest:
        # Not the settings, to which a later version may add: a folder must keep the fingerprint of its exports.
        content = "\0".join([*self.labels.intents, *map(str, self.labels.slots)]).encode() + self.word_table
        content += b"".join(self.weights[name].tobytes() for name in sorted(self.weights))
        manifest = manifest_of(
            self.settings,
            self.weights,
            self.labels,
            calibration=self.calibration,
            word_table=self.word_table,
            synonyms=self.synonyms,
            listed=self.listed,
            about=self.about,
            locale=self.locale,
            exact_words=self.exact_words,
            kept=self.kept,
            guard=self.guard,
            guard_rules=self.guard_rules,
        )
        if self.fingerprint_version > 1:
            content += manifest.decoding_facts()
        return replace(manifest, fingerprint=_native.checksum(content))

    def parser(self) -> Parser:
        """Runs the float32 network in TensorFlow."""
        from soda.training.scoring import KerasBackend

        return Parser(self.manifest.to_file(), lambda _: KerasBackend(self.network, self.word_table))

    def numpy_parser(self) -> Parser:
        """Runs the same network in NumPy, which starts at once."""
        return Parser(self.manifest.to_file(), partial(NumpyBackend, self.settings, self.weights))
