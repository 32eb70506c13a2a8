"""The core writes and reads numbers exactly as Python does."""

import ctypes as c
import math
import struct
from random import Random

import numpy as np
import pytest

from soda.core import bare
from tests.core.building import STRICT, need, output_of


class Buffer(c.Structure):
    _fields_ = (("bytes", c.c_char_p), ("capacity", c.c_size_t), ("length", c.c_size_t))


class String(c.Structure):
    _fields_ = (("bytes", c.c_char_p), ("length", c.c_size_t))


@pytest.fixture(scope="module")
def decimal(tmp_path_factory):
    need("cc")
    path = tmp_path_factory.mktemp("decimal") / "decimal.so"
    output_of("cc", "-O1", "-shared", "-fPIC", *STRICT, bare.CORE / "host" / "decimal.c", "-o", path)
    return c.CDLL(path)


def written(function, number):
    memory = c.create_string_buffer(40)
    function(c.byref(Buffer(c.cast(memory, c.c_char_p), len(memory), 0)), number)
    return memory.value.decode()


def doubles():
    rng = Random(0)
    powers = [2.0**n for n in range(-1074, 1024)] + [float(f"1e{n}") for n in range(-323, 309)]
    edges = [math.nextafter(power, toward) for power in powers for toward in (0, power, math.inf)]
    any_bits = struct.unpack("<2000d", rng.randbytes(16_000))
    said = [rng.randrange(10**7) / 10 ** rng.randrange(8) for _ in range(2000)]
    return list(filter(math.isfinite, [0.0, -0.0, *edges, *any_bits, *said]))


def floats():
    rng = Random(0)
    any_bits = struct.unpack("<3000f", rng.randbytes(12_000))
    confidences = np.float32([rng.random() ** rng.randrange(1, 30) for _ in range(3000)]).tolist()
    return list(filter(math.isfinite, [0.0, *(2.0**n for n in range(-149, 128)), *any_bits, *confidences]))


def test_doubles_and_floats_are_written_as_repr_writes_them(decimal):
    for number in doubles():
        assert written(decimal.soda_append_double, c.c_double(number)) == repr(number)
    for number in floats():
        assert written(decimal.soda_append_float, c.c_float(number)) == repr(number)


def test_whole_numbers_are_told_from_others_and_written(decimal):
    for number in doubles():
        whole = c.c_int64()
        is_whole = decimal.soda_is_whole(c.c_double(number), c.byref(whole))
        assert is_whole == (number.is_integer() and abs(number) < 2**63)
        assert not is_whole or written(decimal.soda_append_integer, whole) == str(int(number))


def test_a_float_is_read_to_the_nearest(decimal):
    def read(text):
        number = c.c_float()
        return number.value if decimal.soda_read_float(String(text.encode(), len(text)), c.byref(number)) else None

    for number in floats():
        assert read(repr(number)) == read(str(np.float32(number))) == read(f"{number:.60E}") == number
    assert [read(text) for text in ("16777217", "16777219")] == [16777216, 16777220]  # ties go to the even one
    assert [read(text) for text in ("1e39", "1e99999999999999999999", "1e-999")] == [math.inf, math.inf, 0]
    assert read("0." + "0" * 500 + "5e500") == read("5" + "0" * 500 + "e-501") == 0.5
    assert {read(text) for text in ("", "-", ".5", "1.", "1e", "1e+", "+1", "1-", "NaN")} == {None}
