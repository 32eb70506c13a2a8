"""Writes a .soda file. docs/file-formats.md describes the bytes."""

from collections.abc import Sequence

from soda.model.folding import Layer
from soda.model.packing import packed
from soda.runtime.manifest import MAGIC, FileType, Manifest, seal


def write(layers: Sequence[Layer], manifest: Manifest) -> bytes:
    return seal(MAGIC, manifest.to_bytes(packed(layers)), FileType.SODA)
