"""The soda_host_ calls, through a binding of a few lines such as any language would have."""

import ctypes as c
import json
from datetime import datetime
from random import Random

import pytest

import soda
from soda.runtime.litert import Runner
from tests.vectors.requests import UNITS, expected_reply, lists_request, parse_request
from tools import vectors

OK, TOO_SMALL = 0, 8
GUARD = b"\xa5" * 64
BACKEND = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_size_t, c.c_void_p, c.c_void_p, c.c_void_p, c.c_void_p)


class HostError(Exception):
    """The error's name, and its message."""


class Host:
    def __init__(self, library, file):
        self.library, self.file, self.model = library, c.create_string_buffer(file, len(file)), (c.c_uint64 * 64)()
        library.soda_model_open(self.model, self.file, c.c_size_t(len(file)))

    def call(self, function, *arguments, size=0):
        """Grows the memory as the core asks, at another alignment each time. Nothing around it may be written."""
        for skew in range(1, 5):
            self.memory = c.create_string_buffer(GUARD + bytes(skew) + b"\xff" * size + GUARD)
            start, length = len(GUARD) + skew, c.c_size_t()
            status = function(self.model, *arguments, c.byref(self.memory, start), c.c_size_t(size), c.byref(length))
            written = self.memory.raw
            assert (written[:start], written[start + size : -1]) == (GUARD + bytes(skew), GUARD)
            if status != TOO_SMALL:
                break
            assert length.value > size
            size = length.value
        reply = written[start : start + length.value].decode()
        if status != OK:
            raise HostError(self.library.soda_error_name(status).decode(), reply)
        return reply

    def describe(self):
        return json.loads(self.call(self.library.soda_host_describe))

    def index(self, request):
        lists, count, values = c.c_void_p(), c.c_size_t(), c.c_void_p()
        self.call(self.library.soda_host_read_lists, request, c.c_size_t(len(request)), c.byref(lists), c.byref(count))
        size = self.library.soda_values_size(self.model, lists, count)
        self.index_memory = memory = c.create_string_buffer(size)
        if status := self.library.soda_values_build(
            self.model, lists, count, memory, c.c_size_t(size), c.byref(values)
        ):
            raise HostError(self.library.soda_error_name(status).decode())
        return values

    def parse(self, request, values=None, backend=None, size=0):
        arguments = values, request, c.c_size_t(len(request)), backend and BACKEND(backend), None
        return self.call(self.library.soda_host_parse, *arguments, size=size)


@pytest.fixture(scope="module")
def host(library):
    return Host(library, (vectors.FOLDER / "model.soda").read_bytes())


def refusal(call, *arguments, **options):
    with pytest.raises(HostError) as raised:
        call(*arguments, **options)
    return raised.value.args


@pytest.mark.parametrize("unit", UNITS)
def test_the_vectors_pass_with_offsets_in_each_unit(host, unit):
    for line in vectors.read("parses.jsonl"):
        try:
            values = host.index(lists_request(line)) if "values" in line else None
            found = json.loads(host.parse(parse_request(line, unit), values))
        except HostError as error:
            found = error.args[0]
        assert found == expected_reply(line, unit), ascii(line["text"])


def test_the_description_has_the_labels_and_what_a_backend_needs(host):
    described = host.describe()
    expected = json.loads((vectors.FOLDER / "model.json").read_bytes())
    expected["slots"] = [slot | {"prefer": None} for slot in expected["slots"]]
    assert {name: described[name] for name in expected} == expected
    features = next(line for line in vectors.read("features.jsonl") if line["tokens"])
    widths = len(features["projection"][0]), len(features["characters"][0])
    assert (described["projection_width"], described["character_width"]) == widths
    assert (described["format"], described["needs_clock"]) == ("soda", True)


def test_the_reply_has_the_very_bytes_that_soda_parse_prints(host):
    parser, rng, now = soda.load(vectors.FOLDER / "model.soda"), Random(0), datetime(2026, 3, 11, 14, 20, 5)
    pieces = ["set a timer for ", "2.5 seconds", "ten minutes ", "call ", "Zoë ", "tomorrow ", "🙂", "𠮷", "/"]
    pieces += ["\\", '"', *map(chr, range(33)), "\x7f", "\u2028"]
    for _ in range(300):
        text = "".join(rng.choices(pieces[: rng.choice([6, None])], k=rng.randrange(8)))
        request = json.dumps({"now": now.isoformat(), "text": text}, ensure_ascii=rng.random() < 0.5, indent=1)
        assert host.parse(request.encode()) == json.dumps(parser.parse(text, now=now).to_dict(), ensure_ascii=False)


def test_memory_of_any_size_gives_the_reply_or_a_larger_size(host):
    request = b'{"text": "call Mum", "intents": ["call", "buy", "call"], "expect": null}'
    assert len({host.parse(request, size=size) for size in range(0, 20_000, 97)}) == 1
    assert len({refusal(host.parse, b'{"expect": "x"}', size=size) for size in range(0, 900, 7)}) == 1


def test_a_reply_far_longer_than_its_sentence_is_whole(host):
    values = host.index(json.dumps([{"slot": "contact", "values": {"Mum": "é" * 100_000}}]).encode())
    assert json.loads(host.parse(b'{"text": "call Mum"}', values))["slots"][0]["value"] == "é" * 100_000


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (b'{"text": "a", "intents": ["call", "sing"]}', "no intent 'sing'. It has: buy, call, "),
        (b'{"text": "a", "expect": "city:"}', "city, city:destination, city:origin, color"),
        (b'{"text": "a", "expect": "' + "é".encode() * 9999 + b'"}', "no slot '" + "é" * 40 + "...'. It has"),
        (b'{"text": "a", "expect": "a\\ud800\\u001b"}', "no slot 'a...'"),
        (b'{"text": "a", "threshold": 1.5e0}', "between 0 and 1, not 1.5e0."),
        (b'{"text": "a", "threshold": -1}', "between 0 and 1, not -1."),
        (b'{"text": "a", "threshold": "high"}', "'threshold' must be a number"),
        (b'{"text": "a", "intents": "call"}', "'intents' must be a list of strings"),
        (b'{"text": "a", "intents": [1]}', "'intents' must be a list of strings"),
        (b'{"text": "a", "now": "2026-03-11T14:20:05Z"}', "'now' must be a local time"),
        (b'{"text": "a", "now": "2026-13-11T14:20:05"}', "'now' must be a local time"),
        (b'{"text": "a", "offsets": "bytes"}', "code_points, utf8 or utf16, not 'bytes'"),
        (b'{"text": "a", "treshold": 0.5}', "no option 'treshold'"),
        *(
            (broken, "must be JSON such as")
            for broken in (b"", b"{}", b"[]", b'{"text": 5}', b'{"text": "a"', b'{"text": "a",}', b'{"text": "a"} x')
        ),
        *((b'{"text": "%s"}' % text, "must be JSON such as") for text in (b"\\x", b"\\u12g4", b"a\nb", b"\\")),
    ],
    ids=lambda value: ascii(value)[:44],
)
def test_a_wrong_request_is_told_what_is_wrong(host, request_, message):
    name, said = refusal(host.parse, request_)
    assert (name, message in said) == ("SettingError", True), said


def test_wrong_lists_are_told_what_is_wrong(host):
    assert "no slot 'city:origin'" in refusal(host.index, b'[{"slot": "city:origin", "values": []}]')[1]
    for broken in (b"{}", b'[{"values": []}]', b'[{"slot": "city", "values": [1]}]', b'[{"slot": "city", "x": 1}]'):
        assert "must be JSON such as" in refusal(host.index, broken)[1]


def test_a_backend_runs_the_graph_and_its_failure_is_an_error(library):
    path = vectors.FOLDER / "model.tflite"
    host, runner = Host(library, path.read_bytes()), Runner(path.read_bytes())
    described = host.describe()

    def run(_, tokens, projection, characters, tag_scores, intent_scores):
        signs = c.string_at(projection, 4 * tokens * described["projection_width"])
        ids = c.string_at(characters, 4 * tokens * described["character_width"])
        for address, scores in zip((tag_scores, intent_scores), runner.run(tokens, signs, ids), strict=True):
            c.memmove(address, scores, len(scores))
        return 0

    for text in ("🙂 fly to Boston", "set a timer for ten minutes", "?!"):
        request = json.dumps({"text": text}).encode()
        assert json.loads(host.parse(request, backend=run)) == soda.load(path).parse(text).to_dict()
    assert refusal(host.parse, b'{"text": "a"}', backend=lambda *_: 1)[0] == "DamagedModelError"
    assert "Only a .soda file" in refusal(host.parse, b'{"text": "a"}')[1]


def test_a_model_that_did_not_open_is_refused(library):
    host = Host(library, b"something else")
    for call in (host.describe, lambda: host.index(b"[]"), lambda: host.parse(b'{"text": "a"}')):
        assert "not open" in refusal(call)[1]
