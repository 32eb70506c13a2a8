"""The npm package, installed from its tarball, in Node."""

import json
import os
import re
import shutil
from dataclasses import replace
from datetime import datetime
from importlib.metadata import version

import pytest

import soda
from benchmarks.untrained import untrained
from soda.data.kinds import Kind
from soda.data.reading import read_dataset
from soda.export.exporter import build
from soda.model.settings import PRESETS
from soda.training.trained import Trained
from tests.conftest import FUNCTIONS
from tests.packages.pages import RELEASE_2, RELEASED_MODELS
from tests.test_docs import blocks
from tests.web.running import check_answers, in_node, output_of
from tools.web import committed, package
from tools.web.programs import PACKAGE

NOW = "2026-03-11T14:20:05"
VALUES = [
    *("two hundred and six", "2.499", "1,5", "third", "12.5%", "half an hour", "zwei Stunden", "0", "nonsense", ""),
    *("at 6:30 pm", "3/4", "Friday", "Freitag", "$5.50", "70 kg", "from Monday to Friday", "every other Monday"),
]


def test_the_committed_webassembly_and_page_are_built_from_these_sources():
    assert [file.name for file in committed.stale()] == [], "Run 'make web-files', and commit export/web"


def test_the_package_is_small_and_stands_alone(tarball, project):
    sizes = package.gzipped_sizes(tarball)
    assert sizes["soda.wasm"] + max(sizes[name] for name in package.SCRIPTS) <= 80_000
    installed = json.loads((project / "node_modules/soda-nlu/package.json").read_bytes())
    assert installed["version"] == version("soda-nlu")
    assert [name for name in installed if "dependencies" in name.lower() or name == "scripts"] == []


def test_the_vectors(project):
    program = """
        await import("./vectors.js");
        return answerVectors(soda, (name) => readFileSync(`public/${name}`), "public/model.soda");"""
    check_answers(in_node(project, program))


def test_javascripts_own_forms_and_mistakes(project):
    printed = output_of(
        "node", "--test-reporter=tap", "surface.test.js", cwd=project, env=os.environ | {"TZ": "Asia/Tokyo"}
    )
    assert int(re.search(r"^# pass (\d+)", printed, re.M)[1]) > 10


@pytest.mark.parametrize("resolution", [["--module", "nodenext"], ["--module", "preserve"]], ids=["node", "bundler"])
def test_the_types_check_an_app(project, resolution):
    tsc = PACKAGE / "node_modules/.bin/tsc"
    output_of(tsc, "--strict", "--noEmit", "--target", "es2022", *resolution, "typed.ts", cwd=project)


def test_release_2s_program_still_compiles_and_gives_what_it_did(project):
    shutil.copy(RELEASE_2 / "program.ts", project)
    tsc = PACKAGE / "node_modules/.bin/tsc"
    output_of(tsc, "--strict", "--target", "es2022", "--module", "nodenext", "program.ts", cwd=project)
    program = 'return (await import("./program.js")).run(...given.map((path) => readFileSync(path)));'
    found = in_node(project, program, list(map(str, RELEASED_MODELS)))
    assert found == (RELEASE_2 / "bindings.txt").read_text(encoding="utf-8").splitlines()


def test_the_sample_parses_as_in_python_with_every_field(project, sample_sentences):
    texts = [
        *sample_sentences,
        *(f"{one} and {other}" for one, other in zip(sample_sentences, sample_sentences[7:47], strict=False)),
    ]
    program = """
        const parser = await soda.load(given.model);
        return parser.parseMany(given.texts, { now: given.now, offsets: "code_points" });"""
    found = in_node(project, program, {"model": str(soda.loading.SAMPLE), "texts": texts, "now": NOW})
    parses = soda.load("sample").parse_many(texts, now=datetime.fromisoformat(NOW))
    assert found == [parse.to_dict() for parse in parses]


def argument_types(project, model, texts, **options):
    """Checks that Node parses `texts` as Python does."""
    program = "return (await soda.load(given.model)).parseMany(given.texts, given.options);"
    found = in_node(project, program, {"model": str(model), "texts": texts, "options": {"now": NOW, **options}})
    parses = soda.load(model).parse_many(texts, now=datetime.fromisoformat(NOW), **options)
    assert found == [parse.to_dict() for parse in parses]
    return {type(value) for parse in found if parse["call"] for value in parse["call"]["arguments"].values()}


def test_arguments_have_their_declared_types(project, function_model):
    texts = [example.text for example in read_dataset([FUNCTIONS]).everything()]
    assert argument_types(project, function_model.folder / "model.soda", texts) == {str, int, bool, list}


def test_an_argument_may_be_an_object(project, tmp_path):
    (tmp_path / "model.soda").write_bytes(build(untrained(PRESETS["tiny"], slots=12, intents=1, depth=1), "soda"))
    assert dict in argument_types(project, tmp_path / "model.soda", ["ten minutes"], expect="slot_04")


def test_the_types_name_every_field_that_python_has():
    types = (PACKAGE / "src/types.ts").read_text(encoding="utf-8")
    for result in (soda.Parse, soda.Slot, soda.Call, soda.RankedIntent):
        body = re.search(rf"^export interface {result.__name__} {{(.*?)^}}", types, re.M | re.S)[1]
        assert re.findall(r"^  (\w+):", body, re.M) == list(result.__dataclass_fields__)
    assert re.findall(r'"(\w+)"', re.search(r"type Kind =(.*?);", types, re.S)[1]) == list(Kind)


@pytest.mark.parametrize("locale", [None, "en-GB", "de-DE"])
def test_values_resolve_as_in_python_in_the_models_locale(project, trained, tmp_path, locale):
    model = tmp_path / "model.soda"
    model.write_bytes(build(replace(Trained.read(trained / "trained.npz"), locale=locale), "soda"))
    questions = [(kind, text, prefer) for kind in Kind for text in VALUES for prefer in ("future", "past")]
    program = """
        const parser = await soda.load(given.model);
        const answer = ([kind, text, prefer]) => {
          try { return parser.resolve(kind, text, { now: given.now, prefer }); } catch (error) { return error.name; }
        };
        return [parser.locale, given.questions.map(answer)];"""
    found = in_node(project, program, {"model": str(model), "questions": questions, "now": NOW})

    own_kinds = {slot.kind for slot in soda.load(model).slots}

    def expected(kind, text, prefer):
        if locale and kind not in own_kinds:
            return "SettingError"
        value = soda.resolve(kind, text, locale=locale, now=datetime.fromisoformat(NOW), prefer=prefer)
        return value and {"kind": value.kind, "value": value.value, "unit": value.unit}

    assert found == [locale, [expected(*question) for question in questions]]
    assert {value["kind"] for value in found[1] if isinstance(value, dict)} >= (set(Kind) if not locale else {"date"})


def test_the_web_page_shows_what_happens(project):
    """Each `console.log` prints what its comment says."""
    (project / "model.soda").write_bytes(soda.loading.SAMPLE.read_bytes())
    example = "".join(blocks("docs/web.md", "js"))
    comments = re.findall(r"console\.log.*; // (.*)", example)
    assert len(comments) > 4
    assert output_of("node", "--input-type=module", "-e", example, cwd=project).splitlines() == comments
