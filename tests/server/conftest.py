import pytest

from tests.teacher.tiny import encoder, flights, teacher
from tools.serving import serving

__all__ = ["encoder", "flights", "teacher"]


@pytest.fixture(scope="session")
def url(teacher):
    """Of a server with the models `sample` and `teacher`. No request may make it log anything."""
    with serving("sample", teacher) as server:
        yield server.url
    assert (server.log, server.code) == ("", 0)


@pytest.fixture(scope="session")
def guarded_url():
    """Of a server whose token is `sesame`."""
    with serving("sample", token="sesame") as server:
        yield server.url
    assert (server.log, server.code) == ("", 0)
