"""Picks the backend for an exported file, and imports no other."""

from functools import partial

from soda.errors import ModelError
from soda.runtime.parser import Parser, open_core


def open_export(file: bytes) -> Parser:
    """The core checks the file before any other runtime sees it. Its footer, not its name, tells its type."""
    match open_core(file).describe()["format"]:
        case "soda":
            return Parser(file)
        case "tflite":
            from soda.runtime.litert import LiteRT

            return Parser(file, partial(LiteRT, file))
        case "onnx":
            from soda.runtime.onnx_runtime import OnnxRuntime

            return Parser(file, partial(OnnxRuntime, file))
    raise ModelError("This is a manifest without a network. Give the folder that it came from.")
