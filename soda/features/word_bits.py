"""Codes for common English words, for a model that starts from no encoder.

tools/word_bits.py makes the file. Any first part of a word's bits is a coarser code of its own.
"""

from functools import cache
from pathlib import Path

import numpy as np

from soda.features.word_codes import WordCodes

FILE = Path(__file__).with_suffix(".npz")


@cache
def english_word_bits() -> WordCodes:
    with np.load(FILE) as file:
        return WordCodes.unpacked(file["words"].tobytes().decode().split(), file["codes"], depth=1, in_pieces=False)
