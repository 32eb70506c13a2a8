"""The library as CMake builds it, called as a C program would."""

import ctypes as c
import re
from datetime import date, timedelta

import pytest

import soda
from soda.loading import SAMPLE
from soda.model.settings import PRESETS
from soda.runtime.manifest import FOOTER, MAGIC, FileType, seal
from tests.core.building import ROOT, STRICT, need, output_of, random_model
from tests.values.tagging import model_file
from tools import vectors

OK, NOT_A_MODEL, DAMAGED, NEWER, NO_NETWORK, INVALID_TEXT, TOO_LONG, TOO_MANY, TOO_SMALL, INVALID_ARGUMENT = range(10)
GUARD = b"\xa5" * 256


def struct(**fields):
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


String = struct(bytes=c.c_void_p, length=c.c_size_t)
Slot = struct(
    **dict.fromkeys(("index", "start", "end"), c.c_uint32),
    confidence=c.c_float,
    **dict.fromkeys(("name", "role", "value"), String),
    resolved=struct(kind=c.c_uint32, number=c.c_double, iso=c.c_char * 24),
)
Result = struct(
    intent=String,
    confidence=c.c_float,
    rejected=c.c_int,
    ranking_count=c.c_size_t,
    ranking=struct(index=c.c_uint32, confidence=c.c_float, name=String) * 5,
    slot_count=c.c_size_t,
    slots=c.POINTER(Slot),
)
Options = struct(
    size=c.c_size_t,
    intents=c.POINTER(c.c_uint32),
    intent_count=c.c_size_t,
    expect=String,
    threshold=c.c_float,
    now=c.c_void_p,
    values=c.c_void_p,
)


class Model:
    def __init__(self, library, file):
        self.library, self.file, self.opened = library, c.create_string_buffer(file, len(file)), (c.c_uint64 * 64)()
        self.status = library.soda_model_open(self.opened, self.file, c.c_size_t(len(file)))

    def parse(self, text, *, size=None, skew=0, options=None, scores=None):
        """Gives the status and the result, and checks that nothing outside the workspace was written."""
        size = self.library.soda_workspace_size(self.opened, c.c_size_t(1024)) if size is None else size
        self.memory = c.create_string_buffer(GUARD + bytes(skew) + b"\xff" * size + GUARD)
        result, given = Result(), (self.opened, text, c.c_size_t(len(text)))
        rest = options and c.byref(options), c.byref(self.memory, len(GUARD) + skew), c.c_size_t(size), c.byref(result)
        status = self.library.soda_decode(*given, *scores, *rest) if scores else self.library.soda_parse(*given, *rest)
        assert self.memory.raw.startswith(GUARD + bytes(skew))
        assert self.memory.raw.endswith(GUARD + b"\0")
        return status, result


@pytest.fixture(scope="module")
def model(library):
    model = Model(library, SAMPLE.read_bytes())
    assert model.status == OK
    return model


def meaning(text, result):
    return result.confidence, [
        (text[slot.start : slot.end].decode(), slot.confidence) for slot in result.slots[: result.slot_count]
    ]


def test_another_project_finds_the_installed_library_and_runs_the_example(installed, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(app C)\nfind_package(soda REQUIRED)\n"
        f'add_executable(app "{ROOT.as_posix()}/examples/parse.c")\ntarget_link_libraries(app PRIVATE soda::soda)\n'
    )
    output_of("cmake", "-S", tmp_path, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={installed / 'prefix'}")
    output_of("cmake", "--build", tmp_path)
    parse = soda.load("sample").parse("turn off the kitchen lights")
    expected = [f"{parse.intent} ({parse.confidence:.2f})", *(f"  {slot.name} = {slot.value}" for slot in parse.slots)]
    assert len(expected) > 1
    for program in (tmp_path / "app", installed / "build" / "parse"):
        assert output_of(program, SAMPLE, parse.text).splitlines() == expected


def test_the_example_prints_roles_and_typed_values(installed):
    def printed(text):
        return output_of(installed / "build" / "parse", vectors.FOLDER / "model.soda", text).splitlines()[1:]

    assert printed("fly to Boston") == ["  city:destination = Boston"]
    assert printed("set a timer for ten minutes") == ["  duration = ten minutes -> 600"]
    before, lines, after = date.today(), printed("will it rain tomorrow"), date.today()
    assert lines in [[f"  date = tomorrow -> {today + timedelta(1)}"] for today in (before, after)]


def test_details_are_found_from_a_result(model):
    of_result, of_slot = model.library.soda_result_details_of, model.library.soda_slot_details_of
    of_result.restype = c.POINTER(struct(size=c.c_size_t, token_count=c.c_size_t))
    of_slot.restype = c.POINTER(struct(size=c.c_size_t, text=String))
    text = b"turn off the Living Room lights!"
    _, result = model.parse(text)
    first, second, past_the_last = (of_slot(c.byref(result), c.c_size_t(index)) for index in range(3))
    texts = [c.string_at(each[0].text.bytes, each[0].text.length) for each in (first, second)]
    assert (texts, bool(past_the_last)) == ([b"Living Room", b"lights"], False)
    assert first[0].size >= c.sizeof(first[0])
    assert of_result(c.byref(result))[0].token_count == 6
    assert [of_result(c.byref(model.parse(each)[1]))[0].token_count for each in (b"?!", b"\xff")] == [0, 0]


def test_a_value_is_resolved_on_its_own(library):
    money, day, past = 7, 6, 2
    typed_value = struct(size=c.c_size_t, kind=c.c_uint32, number=c.c_double, unit=c.c_char_p, text=c.c_char * 128)
    german = Model(library, model_file({"amount": "money"}, "de-DE"))
    library.soda_model_language.restype = String

    def resolve(language, kind, text, prefer=0):
        value, now = typed_value(size=c.sizeof(typed_value)), (c.c_int32 * 6)(2026, 3, 11, 14, 20, 5)
        status = library.soda_resolve(language, kind, text, c.c_size_t(len(text)), now, prefer, c.byref(value))
        return status, value.kind, value.text or value.number, value.unit

    assert resolve(library.soda_model_language(german.opened), money, b"2.499 Euro") == (OK, money, 2499, b"EUR")
    assert resolve(String(), day, b"March 3rd") == (OK, day, b"2027-03-03", None)
    assert resolve(String(), day, b"March 3rd", past) == (OK, day, b"2026-03-03", None)
    assert resolve(String(), day, b"soon") == (OK, 0, 0, None)
    assert resolve(String(), 99, b"today")[0] == resolve(String(), day, b"today", 3)[0] == INVALID_ARGUMENT


@pytest.mark.parametrize("state", ["zeroed", "failed at the footer", "failed at the network"])
def test_every_call_refuses_a_model_that_is_not_open(library, state):
    file = SAMPLE.read_bytes()
    model = Model(library, file)
    if state == "zeroed":
        c.memset(model.opened, 0, c.sizeof(model.opened))
    else:
        offset, length, *_ = FOOTER.unpack(file[-FOOTER.size :])
        without_network = file[offset : offset + length].replace(b"NETW\1", b"NONE\0")
        bad = file[:-1] if "footer" in state else seal(MAGIC, without_network, FileType.SODA)
        assert library.soda_model_open(model.opened, c.create_string_buffer(bad), c.c_size_t(len(bad))) == DAMAGED
    scores, one, memory = (c.c_float * 4096)(), c.c_size_t(1), c.c_size_t(4096)
    assert model.parse(b"call", size=99_999)[0] == INVALID_ARGUMENT
    assert model.parse(b"call", size=99_999, scores=(one, scores, scores))[0] == INVALID_ARGUMENT
    assert library.soda_encode(model.opened, b"a", one, one, scores, scores) == INVALID_ARGUMENT
    built = c.byref(c.c_void_p())
    assert library.soda_values_build(model.opened, None, c.c_size_t(0), scores, memory, built) == INVALID_ARGUMENT
    assert library.soda_workspace_size(model.opened, one) == library.soda_values_size(model.opened, None, one) == 0
    library.soda_model_intent.restype = String
    library.soda_model_slot.restype = struct(name=String, role=String, kind=c.c_uint32)
    library.soda_model_describe.restype = struct(fingerprint=c.c_uint64, numbers=c.c_uint32 * 8)
    assert library.soda_model_intent(model.opened, c.c_size_t(0)).bytes is None
    assert library.soda_model_slot(model.opened, c.c_size_t(0)).name.bytes is None
    assert not any(bytes(library.soda_model_describe(model.opened)))


def test_the_library_exports_what_the_header_declares_and_nothing_else(installed, library):
    need("llvm-nm-19")
    declared = re.findall(r"^SODA_API .*?(soda_\w+)\(", (installed / "prefix/include/soda.h").read_text(), re.M)
    exported = output_of("llvm-nm-19", "-jD", "--defined-only", library._name).split()
    assert sorted(exported) == sorted(declared)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "   ",
        "🎉",
        "?!",
        "a",
        "🙂 weather in İzmir",
        "👨‍👩‍👧‍👦 weather in Gießen",
        "play cafe\u0301 del mar",
        "मुझे दूध चाहिए",
        "你好，我叫 Anna",
        "call\0anna",
        'play "hello".',
        "x" * 10_000,
        "one " * 200,
        "a " * 1024,
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_hard_text_parses_as_in_python_with_offsets_in_bytes(model, text):
    status, result = model.parse(text.encode())
    parse = soda.load("sample").parse(text)
    assert status == OK
    assert meaning(text.encode(), result) == (parse.confidence, [(slot.text, slot.confidence) for slot in parse.slots])


@pytest.mark.parametrize(
    ("text", "status"),
    [
        *(
            (b"call " + bad, INVALID_TEXT)
            for bad in (b"\xff", b"\x80", b"\xc3", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80")
        ),
        (b"x" * 16_385, TOO_LONG),
        (b"a " * 1025, TOO_MANY),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_bad_text_gets_its_code_and_an_empty_result(model, text, status):
    found, result = model.parse(text)
    assert (found, result.intent.bytes, result.ranking_count, result.slot_count) == (status, None, 0, 0)


@pytest.mark.parametrize("tokens", [1, 5, 16, 17, 100])
def test_the_workspace_that_is_asked_for_is_enough_at_any_address_and_a_smaller_one_is_refused(model, tokens):
    text = " ".join(("turn off the kitchen lights".split() * 20)[:tokens]).encode()
    expected = meaning(text, model.parse(text)[1])
    size = model.library.soda_workspace_size(model.opened, c.c_size_t(tokens))
    for skew in range(0, 64, 7):
        status, result = model.parse(text, size=size, skew=skew)
        assert (status, meaning(text, result)) == (OK, expected)
    assert {model.parse(text, size=less, skew=3)[0] for less in (0, 1, 63, 64, 70, size // 2, size - 65)} == {TOO_SMALL}


def test_options_are_checked(model):
    def status(size=None, threshold=-1, **fields):
        return model.parse(b"call anna", options=Options(size or c.sizeof(Options), threshold=threshold, **fields))[0]

    unknown = String(c.cast(c.c_char_p(b"nothing"), c.c_void_p), 7)
    newer = Options(c.sizeof(Options) + 64, threshold=-1)
    c.resize(newer, newer.size)  # with zeros in the fields of later releases
    assert status() == model.parse(b"call anna", options=newer)[0] == OK
    wrong = {"size": 8}, {"threshold": 2}, {"threshold": float("nan")}, {"expect": unknown}
    for fields in (*wrong, {"intents": (c.c_uint32 * 1)(9999), "intent_count": 1}):
        assert status(**fields) == INVALID_ARGUMENT, fields


@pytest.mark.parametrize("score", [float("nan"), float("inf"), float("-inf"), 3e38])
def test_scores_that_are_not_finite_still_decode_to_probabilities(model, score):
    scores = (c.c_float * 4096)(*[score, 1.0, -2.0] * 1365)
    status, result = model.parse(b"call anna now", scores=(c.c_size_t(3), scores, scores))
    confidence, slots = meaning(b"call anna now", result)
    assert status == OK
    assert all(0 <= each <= 1 for each in [confidence, *(each for _, each in slots)])
    assert model.parse(b"call anna now", scores=(c.c_size_t(2), scores, scores))[0] == INVALID_ARGUMENT


def test_wrong_files_get_their_codes(library, exports):
    file = SAMPLE.read_bytes()
    assert [Model(library, each).status for each in (b"TFL3" * 99, file[:-1], file[:99] + b"?" + file[100:])] == [
        NOT_A_MODEL,
        DAMAGED,
        DAMAGED,
    ]
    graph = Model(library, exports["tflite"].read_bytes())
    assert (graph.status, graph.parse(b"call anna")[0]) == (OK, NO_NETWORK)
    assert library.soda_model_open(graph.opened, c.byref(graph.file, 1), c.c_size_t(100)) == INVALID_ARGUMENT


def test_the_examples_of_the_c_page_run(installed, tmp_path):
    examples = "".join(re.findall(r"^```c\n(.*?)^```", (ROOT / "docs/c.md").read_text(encoding="utf-8"), re.M | re.S))
    headers = "".join(f"#include <{name}.h>\n" for name in ("soda", "stdio", "stdlib", "string"))
    start = "static uint32_t file[1 << 18];\nsize_t file_size = fread(file, 1, sizeof file, stdin);\n"
    start += 'const char *text = "turn off the kitchen lights";\n#define fail puts\n'
    end = 'printf("%d %.5s\\n", status, result.slots[0].value.bytes);\n'
    (tmp_path / "page.c").write_text(f"{headers}int main(void) {{\n{start}{examples}{end}}}\n")
    (shared,) = installed.glob("prefix/lib*/libsoda.*")
    output_of(
        "cc",
        *STRICT,
        f"-I{installed / 'prefix/include'}",
        "page.c",
        shared,
        f"-Wl,-rpath,{shared.parent}",
        cwd=tmp_path,
    )
    expected = soda.load("sample").parse("turn off the kitchen lights")
    with SAMPLE.open("rb") as model:
        lines = output_of(tmp_path / "a.out", stdin=model).splitlines()
    assert lines == [expected.intent, *(f"  {slot.value}" for slot in expected.slots), "0 id-17"]


@pytest.mark.parametrize(("preset", "most"), [("base", 128_000), ("tiny", 48_000)])
def test_32_tokens_fit_a_small_workspace_with_as_many_labels_as_atis_has(library, preset, most):
    model = Model(library, random_model(PRESETS[preset], slots=79, intents=21))
    assert model.parse(b"word " * 32, size=most, skew=1)[0] == OK
