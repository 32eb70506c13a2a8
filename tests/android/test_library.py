"""The Java library against Python, on a desktop JVM, through JNI and Android's own TensorFlow Lite."""

import json
import os
import re
import unicodedata
from random import Random
from zipfile import ZipFile

import pytest

from soda.data.reading import read_dataset
from soda.runtime.manifest import FOOTER, MAGIC, FileType, seal
from tests.commands import run_soda
from tools import vectors
from tools.android import java
from tools.android.jvm import built_in_kernels, commands_of, questions_of
from tools.android.maven import fetch
from tools.android.programs import LIBRARY, QUICK_JVM, ROOT, joined, locate, run

SODA, TFLITE = vectors.FOLDER / "model.soda", vectors.FOLDER / "model.tflite"


def assert_passes_the_vectors(jvm, **settings):
    lines = vectors.read("parses.jsonl")
    description, answers = jvm.answers(SODA, lines, **settings)
    assert description == json.loads((vectors.FOLDER / "model.json").read_bytes())
    for line, answer in zip(lines, answers, strict=True):
        for command in commands_of(line):
            for slot in command["slots"]:
                del slot["utf8"], slot["code_points"]
        assert answer == {key: line[key] for key in ("parse", "error") if key in line}, ascii(line["text"])


def test_the_engine_gives_the_vectors_to_the_last_bit(jvm):
    assert_passes_the_vectors(jvm)


def test_litert_answers_the_vectors_as_in_python(jvm):
    with built_in_kernels():
        gaps = jvm.gaps_to_python(TFLITE, vectors.read("parses.jsonl"))
    assert None not in gaps
    assert max(gaps) <= 0.001


@pytest.fixture(scope="module", params=[SODA, TFLITE], ids=["soda", "tflite"])
def parse_of(request, jvm):
    lines = [line for line in vectors.read("parses.jsonl") if line.keys() <= {"about", "text", "now", "parse"}]
    _, answers = jvm.answers(request.param, lines)
    return {line["text"]: answer["parse"] for line, answer in zip(lines, answers, strict=True)}


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("🙂 fly to Boston", {"Boston": [10, 16]}),
        ("👨‍👩‍👧‍👦 fly to Boston", {"Boston": [19, 25]}),
        ("fly to İzmir", {"İzmir": [7, 12]}),
        ("deliver to Straße 5", {"Straße 5": [11, 19]}),
        ("add ﬁsh", {"ﬁsh": [4, 7]}),
        ("add 𠮷野家 and rice", {"𠮷野家": [4, 8], "rice": [13, 17]}),
        ("मुझे दूध चाहिए", {"दूध": [5, 8]}),
        ("我想买红色的鞋", {"红色": [3, 5], "鞋": [6, 7]}),
        ("WEATHER IN LISBON", {"LISBON": [11, 17]}),
        ('call "Mum".', {"Mum": [6, 9]}),
        ("deliver to 12 Elm St., Unit 4", {"12 Elm St., Unit 4": [11, 29]}),
        ("add salt, basil, thyme", {"salt": [4, 8], "basil": [10, 15], "thyme": [17, 22]}),
        ("visit Oslo Bergen and Turku", {"Oslo": [6, 10], "Bergen": [11, 17], "Turku": [22, 27]}),
        ("deliver it from3May", {"3May": [15, 19]}),
        ("call\0Anna", {"Anna": [5, 9]}),
    ],
)
def test_offsets_count_utf16_units(parse_of, text, slots):
    assert {slot["text"]: slot["utf16"] for slot in parse_of[text]["slots"]} == slots


def test_forms_of_a_sentence_parse_alike_and_no_words_give_nothing(parse_of):
    for text in ("add café", "우유 주세요"):
        assert parse_of[text]["ranking"] == parse_of[unicodedata.normalize("NFD", text)]["ranking"]
    for text in ("", "   ", "🎉", "?!"):
        nothing = {"intent": None, "confidence": 0, "rejected": False, "ranking": [], "slots": [], "call": None}
        assert parse_of[text] == nothing | {"then": []}
    for text in ("what is for lunch", "asdf qwer"):
        assert (parse_of[text]["intent"], len(parse_of[text]["ranking"])) == (None, 5)


def test_any_text_parses_as_in_python(jvm):
    rng = Random(0)

    def piece():
        if rng.random() < 0.6:
            return rng.choice(["call ", "fly to ", "Boston", "add ", "5 minutes", " ", "\0"])
        return chr(rng.randrange(rng.choice([0x80, 0x800, 0x10000, 0x20000]))) + "x" * rng.randrange(2)

    texts = ["".join(piece() for _ in range(rng.randrange(12))) for _ in range(2000)]
    # Two lone halves in a row are one character to Java.
    texts = [text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass") for text in texts]
    assert set(jvm.gaps_to_python(SODA, questions_of(texts))) == {0}


@pytest.mark.parametrize("name", ["model.soda", "model.tflite"])
def test_calls_are_as_in_python(jvm, function_model, name):
    texts = ["lights off", "set a timer for an hour", "add rice and eggs to my list", "tell me a joke"]
    with built_in_kernels():
        assert None not in jvm.gaps_to_python(function_model.folder / name, questions_of(texts))
    _, answers = jvm.answers(function_model.folder / name, questions_of(texts))
    arguments = [json.dumps(answer["parse"]["call"]["arguments"]) for answer in answers[:3]]
    assert arguments == ['{"on": false}', '{"minutes": 60}', '{"items": ["rice", "eggs"]}']


def test_the_atis_test_set_parses_as_in_python(jvm, public_data, tmp_path):
    run_soda("train", public_data / "atis", "--preset=tiny", "--epochs=3", "-o", tmp_path)
    run_soda("export", tmp_path, "--native", "--tflite")
    run_soda("export", tmp_path, "--tflite", "--precision=float32", "-o", tmp_path / "float32")
    questions = questions_of(example.text for example in read_dataset([public_data / "atis"]).examples("test"))
    assert jvm.gaps_to_python(tmp_path / "model.soda", questions) == [0] * 893
    gaps = jvm.gaps_to_python(tmp_path / "float32" / "model.tflite", questions)
    assert None not in gaps
    assert max(gaps) <= 0.001
    # An int8 graph rounds its activations as it runs, and there Python's LiteRT and Android's older TensorFlow Lite
    # now and then fall on different sides. benchmarks/android measures by how much.
    with built_in_kernels():
        gaps = jvm.gaps_to_python(tmp_path / "model.tflite", questions)
    assert sum(gap is not None and gap <= 0.001 for gap in gaps) >= 0.98 * len(gaps)


def test_the_android_page_shows_what_happens(jvm, library, tmp_path):
    page = (ROOT / "docs" / "android.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"```java\n(.*?)```", page, re.DOTALL))
    shown = re.findall(r"; +// (.*)", code)
    code = re.sub(r"(.*); +// .*", r"System.out.println(\1);", code)
    code = code.replace('fromAsset(context, "model.tflite")', "fromFile(new java.io.File(arguments[0]))")
    source, main = tmp_path / "Page.java", f"public static void main(String[] arguments) {{ {code} }}"
    source.write_text(f"package page; import java.util.*; import soda.nlu.*; class Page {{ {main} }}", encoding="utf-8")
    classes = java.compile_classes([source], [library.classes, *fetch("annotations")], tmp_path / "classes")
    printed = jvm.run("page.Page", TFLITE, library=[classes, library.classes, *library.litert])
    assert printed.split() == [value.strip('"') for value in shown] != []


def test_loading_threads_closing_and_immutability(jvm):
    output = jvm.run("org.junit.runner.JUnitCore", "soda.nlu.tests.SodaTest", options=[f"-Dvectors={vectors.FOLDER}"])
    assert "OK (22 tests)" in output


def test_a_sound_file_that_java_cannot_run_says_why(jvm, tmp_path):
    whole = TFLITE.read_bytes()
    offset, length, *_ = FOOTER.unpack(whole[-FOOTER.size :])
    graph, manifest = whole[:offset], whole[offset : offset + length]
    files = {
        "no graph": seal(MAGIC, manifest, FileType.TFLITE),
        "other names": seal(graph.replace(b"tag_scores", b"tag_values"), manifest, FileType.TFLITE),
        "onnx": seal(graph, manifest, FileType.ONNX),
        "someone else's": graph.replace(MAGIC, b"somebody"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    no_graph, other_names, onnx, foreign = jvm.run("Loads", *(tmp_path / name for name in files)).splitlines()
    assert no_graph.startswith(f"soda.nlu.DamagedModelException: {tmp_path / 'no graph'}: LiteRT cannot run")
    assert other_names.startswith("soda.nlu.DamagedModelException")
    assert "Java runs only .soda and .tflite" in onnx
    assert "not a SoDA model" in foreign


def test_a_shrunk_app_without_litert_runs_soda_and_names_what_tflite_needs(jvm, library, tmp_path):
    with ZipFile(library.aar) as aar:
        aar.extractall(tmp_path)
    rules = ["-keep public class soda.nlu.* { public *; }", f"-include '{tmp_path / 'proguard.txt'}'"]
    shrunk = java.proguard([tmp_path / "classes.jar"], tmp_path / "shrunk.jar", rules)
    assert "soda/nlu/JsonWriter.class" not in ZipFile(shrunk).namelist()
    assert_passes_the_vectors(jvm, library=[shrunk])
    refusal, intent = jvm.run("Loads", TFLITE, SODA, library=[shrunk]).splitlines()
    assert refusal.startswith("soda.nlu.MissingRuntimeException")
    assert "com.google.ai.edge.litert:litert:1.4.2" in refusal
    assert intent == "call"


@pytest.mark.parametrize(("model", "parses"), [(SODA, 100_000), (TFLITE, 20_000)], ids=["soda", "tflite"])
def test_memory_stays_flat(jvm, model, parses):
    for readings in jvm.resident_kilobytes(model, parses, 1000):
        assert readings[-1] - readings[4] < 1000, readings


def test_cmake_builds_the_library_for_a_desktop_jvm(jvm, library, tmp_path):
    home = {"JAVA_HOME": str(locate("javac").resolve().parent.parent)}
    run("cmake", "-S", LIBRARY / "src" / "main" / "cpp", "-B", tmp_path, environment=home)
    run("cmake", "--build", tmp_path, "--parallel", os.cpu_count())
    class_path = joined([*jvm.class_path, library.aar.with_suffix(".jar")])
    settings = [*QUICK_JVM, f"-Djava.library.path={tmp_path}", "-cp", class_path]
    assert run("java", *settings, "soda.nlu.tests.Loads", SODA) == "call\n"
