"""A pretrained encoder, as its file holds it. No TensorFlow, so a wrong file is refused at once."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from soda.errors import ModelError
from soda.features.word_codes import WordCodes
from soda.model.architecture import EncoderShape
from soda.training.folder import damage_in, read_arrays, write_arrays

_KIND = "soda encoder"
_SCALES, _GUARD = "/scales", "guard/"
_ZIP_START = b"PK\x03\x04"


@dataclass(frozen=True)
class Pretrained:
    shape: EncoderShape
    weights: dict[str, Any]  # float32, by the names of a training folder
    words: WordCodes
    locale: str
    preset: str
    about: dict[str, Any]  # the teacher, the corpus and the recipe
    guard: dict[str, Any] = field(default_factory=dict)  # its weights; none in a language without a phrasebook

    @cached_property
    def fingerprint(self) -> str:
        digest = sha256(self.words.levels.tobytes())
        for name in sorted(self.weights):
            digest.update(self.weights[name].tobytes())
        return digest.hexdigest()[:16]

    def write(self, path: Path) -> None:
        """Matrices are int8 with a scale for each column, which loses nothing that training could measure."""
        arrays = {
            "entries": np.frombuffer("\n".join(self.words.entries).encode(), np.uint8),
            "codes": self.words.packed(slice(None), self.shape.word_bits),
        }
        for name, values in (self.weights | {_GUARD + name: each for name, each in self.guard.items()}).items():
            if values.ndim == 1:
                arrays[name] = values
                continue
            scales = arrays[name + _SCALES] = np.maximum(np.abs(values).max(0), 1e-9) / 127
            arrays[name] = np.round(values / scales).astype(np.int8)
        record = {
            "kind": _KIND,
            "shape": asdict(self.shape),
            "depth": self.words.depth,
            "in_pieces": self.words.in_pieces,
            "locale": self.locale,
            "preset": self.preset,
            "about": self.about,
        }
        write_arrays(path, record, arrays)

    @classmethod
    def read(cls, path: Path) -> "Pretrained":
        if not path.exists():
            raise ModelError(f"{path}: There is no such encoder. Make one with 'soda pretrain', or give 'none'.")
        record, arrays = read_arrays(path) if _is_zip(path) else ({}, {})
        if record.get("kind") != _KIND:
            raise ModelError(f"{path}: This is not an encoder. Give a file that 'soda pretrain' wrote.")
        with damage_in(path, cure="Restore it, or pretrain again."):
            entries = arrays.pop("entries").tobytes().decode().split("\n")
            words = WordCodes.unpacked(entries, arrays.pop("codes"), record["depth"], record["in_pieces"])
            weights = {
                name: values * arrays.get(name + _SCALES, np.float32(1))
                for name, values in arrays.items()
                if not name.endswith(_SCALES)
            }
            shape = EncoderShape(**record["shape"])
            if words.levels.shape[1] != shape.word_bits:
                raise ValueError("its weights do not fit its settings")
            guard = {name.removeprefix(_GUARD): weights.pop(name) for name in list(weights) if name.startswith(_GUARD)}
            return cls(shape, weights, words, record["locale"], record["preset"], record["about"], guard)


def is_encoder_file(path: Path) -> bool:
    try:
        Pretrained.read(path)
    except ModelError:
        return False
    return True


def _is_zip(path: Path) -> bool:
    """By its start, so that a cut-off encoder is told from another kind of file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_ZIP_START)) == _ZIP_START
