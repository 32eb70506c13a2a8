"""The APK's code passes tests/vectors on each kind of processor under qemu, to the last bit."""

import json
import struct
import subprocess
from io import BytesIO
from pathlib import Path

import pytest

from tests.vectors.requests import expected_reply, lists_request, parse_request
from tools import vectors
from tools.android import native

ERRORS = {1: "ModelError", 2: "DamagedModelError", 3: "NewerModelError", 9: "SettingError"}
ERRORS |= dict.fromkeys((5, 6, 7), "TextError")
PROCESSORS = {
    "cortex-a53": ("arm64-v8a", "qemu-aarch64", "neon"),
    "cortex-a76": ("arm64-v8a", "qemu-aarch64", "neon-dotprod"),
    "max": ("arm64-v8a", "qemu-aarch64", "neon-i8mm"),
    "cortex-a9": ("armeabi-v7a", "qemu-arm", "neon"),  # the oldest kind, without an instruction for division
    "Nehalem": ("x86_64", "qemu-x86_64", "ssse3"),
}


def numbers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def read_reply(output):
    status, size = struct.unpack("<2I", output.read(8))
    return status, output.read(size)


@pytest.fixture(scope="module", params=PROCESSORS)
def ask(request, library, tmp_path_factory):
    """Takes pairs of a letter and a request, and gives a status and a reply for each."""
    abi, qemu, instruction_set = PROCESSORS[request.param]
    folder = tmp_path_factory.mktemp(abi)
    objects = native.compile_objects(abi, [Path(__file__).with_name("runner.c")], folder)
    runner = native.link(abi, folder / "runner", "-static", library.libraries[abi].with_name("soda.o"), *objects)

    def ask(requests):
        sent = b"".join(numbers(ord(letter), len(body)) + body for letter, body in requests)
        output = BytesIO(subprocess.check_output([qemu, "-cpu", request.param, runner], input=sent, timeout=120))
        assert read_reply(output) == (0, instruction_set.encode())
        return [read_reply(output) for _ in requests]

    return ask


def opening(name):
    return "M", (vectors.FOLDER / name).read_bytes()


def test_parses(ask):
    lines = vectors.read("parses.jsonl")
    requests = [opening("model.soda")]
    for line in lines:
        requests += [("V", lists_request(line))] if "values" in line else []
        requests.append(("P", parse_request(line, "utf16")))
    replies = iter(ask(requests))
    assert next(replies) == (0, b"")
    for line in lines:
        listing, _ = next(replies) if "values" in line else (0, b"")
        status, reply = next(replies)
        found = ERRORS[listing or status] if listing or status else json.loads(reply)
        assert found == expected_reply(line, "utf16"), ascii(line["text"])


def test_the_graphs_inputs(ask):
    lines = vectors.read("features.jsonl")
    _, *replies = ask([opening("model.tflite"), *(("E", line["text"].encode()) for line in lines)])
    for line, reply in zip(lines, replies, strict=True):
        signs = ["-0+".index(sign) - 1 for row in line["projection"] for sign in row]
        characters = numbers(*(each for row in line["characters"] for each in row))
        assert reply == (0, struct.pack(f"<{len(signs)}f", *signs) + characters)


def test_refusals(ask):
    lines = vectors.read("refusals.jsonl")
    replies = ask([("M", vectors.spoiled(line)) for line in lines])
    assert [ERRORS[status] for status, _ in replies] == [line["error"] for line in lines]
