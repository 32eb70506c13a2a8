"""Runs the programs of tests/android/java on the library, with the APK's own native code and -Xcheck:jni."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

from ai_edge_litert.interpreter import Interpreter, OpResolverType

import soda
from tools import vectors
from tools.android import java
from tools.android.desktop import Desktop
from tools.android.maven import fetch
from tools.android.programs import QUICK_JVM

PROGRAMS = Path(__file__).parents[2] / "tests" / "android" / "java"
# All of the heap is resident from the start, so that whatever grows is native memory.
FIXED_HEAP = ("-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch")


@dataclass(frozen=True)
class Jvm:
    desktop: Desktop
    folder: Path
    class_path: list[Path]  # of the programs, without the library

    @classmethod
    def of(cls, desktop, folder):
        jars = fetch("gson", "junit", "animal-sniffer")
        sources = java.sources_in(PROGRAMS)
        classes = java.compile_classes(sources, [desktop.classes, *jars, *fetch("annotations")], folder / "classes", 17)
        return cls(desktop, folder, [classes, *jars])

    def run(self, program, *arguments, options=(), library=None):
        """The JVM prints what -Xcheck:jni finds, and goes on."""
        library = library or [self.desktop.classes, *self.desktop.litert]
        main = program if "." in program else f"soda.nlu.tests.{program}"
        output = self.desktop.java([*self.class_path, *library], "-Xcheck:jni", *QUICK_JVM, *options, main, *arguments)
        assert "warning" not in output.lower(), output
        return output

    def answers(self, model, questions, **settings):
        """The model's description and an answer to each question, in the form of tests/vectors."""
        asked, answered = self.folder / "questions.jsonl", self.folder / "answers.jsonl"
        asked.write_text("".join(json.dumps(question) + "\n" for question in questions), encoding="ascii")
        self.run("Answers", model, asked, answered, **settings)
        description, *answers = map(json.loads, answered.read_bytes().splitlines())
        return description, answers

    def gaps_to_python(self, model, questions):
        """Gives each question's gap in confidence, or None where the meanings differ."""
        parser = soda.load(model)
        description, answers = self.answers(model, questions)
        assert description == vectors.describe(parser)
        pairs = zip(answers, (vectors.answer(parser, question) for question in questions), strict=True)
        return [_confidence_gap(*pair) if _meaning(pair[0]) == _meaning(pair[1]) else None for pair in pairs]

    def resident_kilobytes(self, model, parses, loads):
        """Ten readings during the parses, and ten during the loads."""
        return [json.loads(line) for line in self.run("Memory", model, parses, loads, options=FIXED_HEAP).splitlines()]


def built_in_kernels():
    """Within this, Python runs a .tflite file on the same kernels as Android's TensorFlow Lite 2.16.1, whose XNNPACK
    takes no open length. XNNPACK rounds an int8 graph's activations in its own way."""
    resolver = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    return patch("soda.runtime.litert.Interpreter", partial(Interpreter, experimental_op_resolver_type=resolver))


def questions_of(texts):
    return [{"text": text, "now": vectors.NOW} for text in texts]


def commands_of(answer):
    """Its parse and the later ones. An error has none."""
    return [answer["parse"], *answer["parse"]["then"]] if "parse" in answer else []


def _meaning(answer):
    """All but the confidences, the ranking below its first place, and offsets in other units than Java's."""
    fields = ("name", "role", "text", "value", "resolved", "negated", "utf16")
    return answer.get("error") or [
        (
            command["intent"],
            command["rejected"],
            [each["intent"] for each in command["ranking"][:1]],
            [{field: slot[field] for field in fields} for slot in command["slots"]],
            command["call"],
        )
        for command in commands_of(answer)
    ]


def _confidence_gap(answer, other):
    """The largest between two answers of the same meaning."""
    pairs = zip(_confidences(answer), _confidences(other), strict=True)
    return max((abs(ours - theirs) for ours, theirs in pairs), default=0)


def _confidences(answer):
    return [
        each["confidence"]
        for command in commands_of(answer)
        for each in (command, *command["ranking"], *command["slots"])
    ]
