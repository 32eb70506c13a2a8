"""The APK's Arm code passes tests/vectors under qemu, to the last bit."""

import json
import struct
import subprocess
from datetime import datetime
from io import BytesIO
from pathlib import Path

import pytest

from soda.data.kinds import Kind
from tools import vectors
from tools.android import native

MODEL = json.loads((vectors.FOLDER / "model.json").read_bytes())
ERRORS = {1: "ModelError", 2: "DamagedModelError", 3: "NewerModelError"} | dict.fromkeys((5, 6, 7), "TextError")
PROCESSORS = {
    "cortex-a53": ("arm64-v8a", "qemu-aarch64", "neon"),
    "cortex-a76": ("arm64-v8a", "qemu-aarch64", "neon-dotprod"),
    "cortex-a9": ("armeabi-v7a", "qemu-arm", "neon"),  # the oldest kind, without an instruction for division
}


def numbers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def string(text):
    if text is None:
        return numbers(-1)
    utf8 = text.encode("utf-8", "surrogatepass")
    return numbers(len(utf8)) + utf8 + bytes(-len(utf8) % 4)


class Reply(BytesIO):
    def take(self, code="i"):
        return struct.unpack(f"<{code}", self.read(struct.calcsize(code)))[0]

    def string(self):
        length = self.take()
        return None if length < 0 else self.read(length + -length % 4)[:length].decode()


@pytest.fixture(scope="module", params=PROCESSORS)
def ask(request, library, tmp_path_factory):
    """Takes pairs of a letter and a request, and gives the replies."""
    abi, qemu, instruction_set = PROCESSORS[request.param]
    folder = tmp_path_factory.mktemp(abi)
    objects = [each for each in library.libraries[abi].parent.glob("*.o") if each.name != "jni.o"]
    objects += native.compile_objects(abi, [Path(__file__).with_name("arm_runner.c")], folder)
    runner = native.link(abi, folder / "runner", "-static", *objects)

    def ask(requests):
        sent = b"".join(numbers(ord(letter), len(body)) + body for letter, body in requests)
        output = Reply(subprocess.check_output([qemu, "-cpu", request.param, runner], input=sent, timeout=120))
        assert output.read(output.take()).decode() == instruction_set
        return [Reply(output.read(output.take())) for _ in requests]

    return ask


def lists_request(line):
    request = numbers(len(line["values"]))
    for slot, listed in line["values"].items():
        pairs = listed.items() if isinstance(listed, dict) else zip(listed, listed, strict=True)
        request += string(slot) + numbers(slot in line.get("closed", ()), len(listed))
        request += b"".join(string(text) + string(value) for text, value in pairs)
    return request


def parse_request(line):
    intents = [MODEL["intents"].index(intent) for intent in line.get("intents", [])]
    request = string(vectors.text_of(line)) + numbers(len(intents) if "intents" in line else -1, *intents)
    request += string(line.get("expect")) + struct.pack("<f", line.get("threshold", -1))
    return request + numbers(1, *datetime.fromisoformat(line["now"]).timetuple()[:6], -1)


def read_slot(reply, text):
    label, (start, end), confidence = MODEL["slots"][reply.take()], (reply.take(), reply.take()), reply.take("f")
    own, value, kind = text.encode()[start:end].decode(), reply.string(), [None, *Kind][reply.take()]
    resolved = kind and {"kind": kind, "value": reply.string() if kind in ("time", "date") else reply.take("d")}
    found = {"text": own, "value": own if value is None else value, "resolved": resolved, "confidence": confidence}
    return {"name": label["name"], "role": label["role"], "utf8": [start, end], **found}


def read_answer(reply, text):
    if status := reply.take():
        return {"error": ERRORS[status]}
    rejected, has_intent = reply.take(), reply.take()
    ranking = [{"intent": MODEL["intents"][reply.take()], "confidence": reply.take("f")} for _ in range(reply.take())]
    best = ranking[0] if ranking else {"confidence": 0}
    slots = [read_slot(reply, text) for _ in range(reply.take())]
    parse = {"confidence": best["confidence"], "rejected": bool(rejected), "ranking": ranking, "slots": slots}
    return {"parse": {"intent": best["intent"] if has_intent else None, **parse}}


def opening(name):
    return "M", (vectors.FOLDER / name).read_bytes()


def test_parses(ask):
    # It is Java that checks the names in the options.
    lines = [line for line in vectors.read("parses.jsonl") if line.get("error") != "SettingError"]
    requests = [opening("model.soda")]
    for line in lines:
        if "values" in line:
            requests.append(("V", lists_request(line)))
        requests.append(("P", parse_request(line)))
    replies = iter(ask(requests))
    assert next(replies).take() == 0
    for line in lines:
        status = next(replies).take() if "values" in line else 0
        answer = read_answer(next(replies), vectors.text_of(line))
        for slot in line.get("parse", {}).get("slots", []):
            del slot["utf16"], slot["code_points"]
        assert ({"error": ERRORS[status]} if status else answer).items() <= line.items(), ascii(line["text"])


def test_the_graphs_inputs(ask):
    lines = vectors.read("features.jsonl")
    _, *replies = ask([opening("model.tflite"), *(("E", string(line["text"])) for line in lines)])
    for line, reply in zip(lines, replies, strict=True):
        signs = ["-0+".index(sign) - 1 for row in line["projection"] for sign in row]
        characters = numbers(*(each for row in line["characters"] for each in row))
        assert reply.read() == numbers(0, line["tokens"]) + struct.pack(f"<{len(signs)}f", *signs) + characters


def test_refusals(ask):
    lines = vectors.read("refusals.jsonl")
    replies = ask([("M", vectors.spoiled(line)) for line in lines])
    assert [ERRORS[reply.take()] for reply in replies] == [line["error"] for line in lines]
