"""The division that bare programs bring along for 32-bit Arm, compiled for this machine."""

import ctypes as c

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from soda.core import bare
from tests.core.building import STRICT, output_of

unsigned, signed = st.integers(0, 2**32 - 1), st.integers(-(2**31) + 1, 2**31 - 1)


@pytest.fixture(scope="module")
def divide(tmp_path_factory):
    path = tmp_path_factory.mktemp("division") / "division.so"
    as_on_arm = ["-D__ARM_EABI__", "-U__ARM_FEATURE_IDIV"]
    output_of("cc", *STRICT, *as_on_arm, "-shared", "-fPIC", bare.PROGRAMS / "division.c", "-o", path)
    library = c.CDLL(path)

    def divide(name, number, dividend, divisor):
        function = library[f"__aeabi_{name}mod"]
        function.restype = c.c_uint64
        pair = function(number(dividend), number(divisor))
        assert number(library[f"__aeabi_{name}"](number(dividend), number(divisor))).value == number(pair).value
        return number(pair).value, number(pair >> 32).value

    return divide


@given(unsigned, unsigned.filter(bool))
@example(2**32 - 1, 1)
def test_unsigned(divide, dividend, divisor):
    assert divide("uidiv", c.c_uint32, dividend, divisor) == divmod(dividend, divisor)


@given(signed, signed.filter(bool))
@example(-(2**31), 7)
def test_signed_rounds_toward_zero(divide, dividend, divisor):
    quotient = int(dividend / divisor)
    assert divide("idiv", c.c_int32, dividend, divisor) == (quotient, dividend - quotient * divisor)
