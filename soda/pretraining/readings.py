"""Has the teacher read a corpus, and keeps its readings on the disk: a stopped run, or another preset, reuses them."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from soda.errors import DamagedModelError
from soda.pretraining.sentence_model import SentenceModel
from soda.training.folder import read_arrays, write_arrays

CHUNK = 4096  # sentences in a file: a few seconds' work


class Readings(NamedTuple):
    """Of N sentences with T tokens in all. Only a vector's direction counts, so each is scaled to fill int8."""

    meanings: NDArray[np.int8]  # [N, width]
    word_states: NDArray[np.int8]  # [T, width]


def readings_of(texts: Sequence[str], teacher: SentenceModel, cache: Path) -> Iterator[Readings]:
    """A chunk at a time."""
    for start in range(0, len(texts), CHUNK):
        chunk = list(texts[start : start + CHUNK])
        path = cache / f"{sha256(ascii((teacher.name, chunk)).encode()).hexdigest()[:24]}.npz"
        try:
            arrays = read_arrays(path)[1]
        except DamagedModelError:  # or missing: either way, the teacher can read them again
            distinct = list(dict.fromkeys(chunk))
            read = dict(zip(distinct, teacher.read(distinct), strict=True))
            meanings, word_states = zip(*(read[text] for text in chunk), strict=True)
            arrays = {"meanings": _as_int8(np.stack(meanings)), "word_states": _as_int8(np.concatenate(word_states))}
            write_arrays(path, {}, arrays)
        yield Readings(**arrays)


def _as_int8(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    rounded: NDArray[np.int8] = np.round(vectors * (127 / np.abs(vectors).max(1, keepdims=True))).astype(np.int8)
    return rounded
