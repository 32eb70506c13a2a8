"""Numbers on which the kernels would disagree are refused at load, even behind a right checksum."""

import struct

import pytest

import soda
from soda.core import _native
from soda.runtime.backends import open_export
from soda.runtime.manifest import read_sections
from tests.core.building import random_model
from tests.model.networks import SHAPES

_HEAD, _BIASES = 20, 4 * 48  # of the first layer, a BiLSTM of 12 units


@pytest.mark.parametrize(
    ("offset", "good", "bad"),
    [
        (_HEAD, struct.pack("<f", 100), struct.pack("<f", float("nan"))),
        (_HEAD + _BIASES, struct.pack("<f", 1), struct.pack("<f", float("inf"))),
        (_HEAD + _BIASES, struct.pack("<f", 0), struct.pack("<f", -1)),
        (259, b"\x81", b"\x80"),
    ],
    ids=["a bias of NaN", "an infinite scale", "a negative scale", "a weight of -128"],
)
def test_a_number_out_of_range_is_damage(offset, good, bad):
    file = random_model(SHAPES["bare"])
    at = file.index(read_sections(file)["NETW"]) + offset

    def with_number(number):
        body = file[:at] + number + file[at + len(number) : -16]
        return body + struct.pack("<Q", _native.checksum(body)) + file[-8:]

    assert open_export(with_number(good)).parse("call anna").ranking
    with pytest.raises(soda.DamagedModelError):
        open_export(with_number(bad))
