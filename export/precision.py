"""How a graph stores its weights."""

from enum import StrEnum


class Precision(StrEnum):
    INT8 = "int8"
    FLOAT16 = "float16"
    FLOAT32 = "float32"
