"""make test-gradle: all of Gradle that needs no Android SDK. It takes minutes, so `make test` does not collect it."""

import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.android.test_library import SODA, assert_passes_the_vectors
from tools.android import java
from tools.android.maven import fetch
from tools.android.programs import LIBRARY, QUICK_JVM, ROOT, joined, locate, run

PAGE = (ROOT / "docs" / "android.md").read_text(encoding="utf-8")
# Gives each file that an app gets for the page's one line, and then the sources that an IDE asks for.
APP_BUILD = """
repositories {{ maven {{ url = "{repository}" }}; mavenCentral() }}
configurations {{ implementation; sources }}
dependencies {{ {line}; sources("{name}:sources") {{ transitive = false }} }}
def files = configurations.implementation + configurations.sources
tasks.register("list") {{ doLast {{ files.each {{ println it }} }} }}
"""
# From Android's default rules, which every app has.
ENUMS = "-keepclassmembers enum * { public static **[] values(); public static ** valueOf(java.lang.String); }"


def gradle(project, *arguments):
    program = shutil.which("gradle") or str(ROOT / "android_demo" / "gradlew")
    jvm = [f"-Dorg.gradle.jvmargs=-Xmx1500m {' '.join(QUICK_JVM)}", "-Pkotlin.compiler.execution.strategy=in-process"]
    return run(program, "--no-daemon", "--quiet", "--warning-mode=fail", *jvm, "--project-dir", project, *arguments)


@pytest.fixture(scope="module")
def repository(library):
    """Where examples/kotlin looks."""
    folder = ROOT / "build" / "maven"
    shutil.rmtree(folder, ignore_errors=True)
    gradle(ROOT / "android_demo" / "jvm", "lintKotlin", "publish", f"-Paar={library.aar}")
    return folder


@pytest.fixture(scope="module")
def jar(repository):
    (found,) = repository.glob("soda/nlu/soda-jvm/*/*[0-9].jar")
    return found


@pytest.fixture(scope="module")
def assistant(repository):
    """The jars of examples/kotlin."""
    gradle(ROOT / "examples" / "kotlin", "installDist")
    return sorted((ROOT / "examples" / "kotlin" / "build" / "install" / "assistant" / "lib").iterdir())


def talk(jvm, jars, model, *lines):
    command = [locate("java"), *QUICK_JVM, "-cp", joined(jars), "AssistantKt", model]
    environment = {"LD_LIBRARY_PATH": jvm.desktop.libraries}
    done = subprocess.run(command, input="\n".join(lines), env=environment, capture_output=True, text=True)
    return (done.stdout + done.stderr).splitlines()


def consumer_rules(jar, folder):
    with ZipFile(jar) as archive:
        return f"-include '{archive.extract('META-INF/proguard/consumer-rules.pro', folder)}'"


def test_the_pages_one_line_gives_the_aar_what_it_needs_and_its_sources(repository, library, tmp_path):
    line, name = re.search(r'implementation\("(soda\.nlu:soda:[^"]+)"\)', PAGE).group(0, 1)
    (tmp_path / "settings.gradle").touch()
    (tmp_path / "build.gradle").write_text(APP_BUILD.format(repository=repository.as_uri(), line=line, name=name))
    aar, annotations, sources = gradle(tmp_path, "list").splitlines()
    assert (tmp_path / aar).read_bytes() == library.aar.read_bytes()
    assert (tmp_path / annotations).name == fetch("annotations")[0].name
    written = {f"soda/nlu/{source.name}" for source in java.sources_in(LIBRARY / "src" / "main")}
    assert {name for name in ZipFile(sources).namelist() if name.endswith(".java")} == written
    pom = ElementTree.parse((tmp_path / aar).with_suffix(".pom"))
    assert [pom.findtext(f".//{{*}}{name}") for name in ("packaging", "license/{*}name")] == ["aar", "Apache-2.0"]


def test_the_published_jar_passes_the_vectors(jvm, jar):
    assert_passes_the_vectors(jvm, library=[jar])


def test_the_vectors_pass_when_a_whole_program_is_shrunk_with_only_our_rules(jvm, jar, tmp_path):
    programs, *tools = jvm.class_path
    own_rules = [
        "-keep class soda.nlu.tests.Answers { public static void main(java.lang.String[]); }",
        # The program reports an error by its class's name, and Gson reads a TypeToken's generic type.
        "-keepnames class * extends soda.nlu.SodaException",
        "-keep class * extends com.google.gson.reflect.TypeToken",
        "-keepattributes Signature,InnerClasses,EnclosingMethod",
        ENUMS,
    ]
    rules = [*own_rules, consumer_rules(jar, tmp_path)]
    shrunk = java.proguard([programs, jar], tmp_path / "shrunk.jar", rules, tools, optimize=True)
    assert not {"soda/nlu/Soda.class", "soda/nlu/Parse.class"} & set(ZipFile(shrunk).namelist())
    assert_passes_the_vectors(replace(jvm, class_path=tools), library=[shrunk])


def test_the_kotlin_program_asks_for_what_a_call_lacks_also_when_shrunk(jvm, jar, assistant, function_model, tmp_path):
    rules = ["-keep class AssistantKt { public static void main(java.lang.String[]); }", consumer_rules(jar, tmp_path)]
    shrunk = java.proguard(assistant, tmp_path / "shrunk.jar", rules, optimize=True)
    for jars in (assistant, [shrunk]):
        said = talk(jvm, jars, function_model.folder / "model.soda", "lights off", "the kitchen", "")
        assert said == ["room?", "set_lights{on=false, room=kitchen}"]
        assert talk(jvm, jars, SODA, "set a timer for an hour", "?!") == ["set_timer{duration=3600}", "Not understood."]
        said = talk(jvm, jars, SODA, "turn off the kitchen light and set a timer for ten minutes")
        assert said == ["turn_off{room=kitchen, device=light}", "set_timer{duration=600}"]
        assert talk(jvm, jars, "absent.soda") == ["absent.soda: There is no such file."]
