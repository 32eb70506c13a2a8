"""Clients that misbehave, against a server of the test's own that may open only a few files."""

import json
import resource
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from soda.server.limits import LONGEST_SILENCE
from tools.serving import serving

OPEN_FILES = 128


@pytest.fixture(scope="module")
def server():
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES // 2, OPEN_FILES))

    with serving("sample", preexec_fn=few_files) as server:
        yield server
    assert (server.log, server.code) == ("", 0)


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60)


def wait_until(condition):
    deadline = time.monotonic() + 6 * LONGEST_SILENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_crowd_past_the_limit_gets_503_and_clients_that_stall_are_dropped(server):
    process = psutil.Process(server.pid)
    at_rest = process.num_fds()
    with ExitStack() as stack:
        crowd = [stack.enter_context(connect(server)) for _ in range(OPEN_FILES + 6)]
        crowd[-1].sendall(b"POST /parse HTTP/1.1\r\nHost: he")
        assert httpx.get(f"{server.url}/health", timeout=60).status_code == 503
        assert process.num_fds() > OPEN_FILES // 2

        wait_until(lambda: process.num_fds() <= at_rest + 3)  # the event loop's own may have come since
        assert [each.recv(1) for each in crowd] == [b""] * len(crowd)
        assert httpx.post(f"{server.url}/parse", json={"text": "call Anna"}).json()["intent"] == "call"


def test_a_client_that_takes_no_answers_is_dropped(server):
    body = json.dumps({"text": ["\x01" * 600] * 256}).encode()  # each answer is about a megabyte
    request = b"POST /parse HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    with connect(server) as client, pytest.raises(ConnectionError):
        for _ in range(100):
            client.sendall(request)


@pytest.mark.parametrize("fields", [{"intents": [1] * 300_000}, dict.fromkeys(range(70_000), 0)], ids=["items", "keys"])
def test_a_body_with_a_great_many_mistakes_takes_little_memory(server, fields):
    before = peak_megabytes(server.pid)
    assert httpx.post(f"{server.url}/parse", json={"text": "a"} | fields).status_code == 422
    assert peak_megabytes(server.pid) - before < 40


def peak_megabytes(pid):
    with open(f"/proc/{pid}/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000
