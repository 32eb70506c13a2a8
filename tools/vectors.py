"""Rewrites the answers in tests/vectors/ from Python's own. To add a vector, add a line with only its question.

python -m tools.vectors [--train]
"""

import json
import struct
import tempfile
from array import array
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import click

import soda
from soda.core import _native
from soda.data.reading import read_dataset
from soda.files import write_atomically
from soda.runtime.parser import open_core

Line = dict[str, Any]

FOLDER = Path(__file__).parent.parent / "tests" / "vectors"
NOW = "2026-03-11T14:20:05"
_ANSWERS = ("parse", "error", "tokens", "projection", "characters")
_GUARD_STEPS = 1600
# Small, and with every kind of layer.
_SETTINGS = [
    "projection_bits=128",
    "word_bits=16",
    "kilobytes=52",
    "character_filters=8",
    "character_size=4",
    "embedding_size=48",
    "lstm_units=28",
    "attention_size=16",
    "attention_heads=2",
]


def read(name: str) -> list[Line]:
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").split("\n") if line]


def text_of(question: Line) -> str:
    return str(question["text"] * question.get("repeat", 1))


def describe(parser: soda.Parser) -> Line:
    slots = [{"name": slot.name, "role": slot.role, "kind": slot.kind} for slot in parser.slots]
    return {
        "fingerprint": parser.fingerprint,
        "threshold": parser.threshold,
        "intents": list(parser.intents),
        "slots": slots,
    }


def answer(parser: soda.Parser, question: Line) -> Line:
    """A "parse" with each slot's range in three units, or the name of an "error"."""
    text = text_of(question)
    options = {name: question[name] for name in ("intents", "expect", "threshold", "prefer") if name in question}
    try:
        if "values" in question:
            parser = parser.with_values(question["values"], closed=question.get("closed", ()))
        parse = parser.parse(text, now=datetime.fromisoformat(question["now"]), **options).to_dict()
    except soda.SodaError as error:
        return {"error": type(error).__name__}
    return {"parse": _in_three_units(parse)}


def _in_three_units(parse: Line) -> Line:
    text = parse.pop("text")
    for slot in parse["slots"]:
        ends = slot["code_points"] = [slot.pop("start"), slot.pop("end")]
        slot["utf8"] = [len(text[:end].encode()) for end in ends]
        slot["utf16"] = [len(text[:end].encode("utf-16-le")) // 2 for end in ends]
    return parse | {"then": list(map(_in_three_units, parse["then"]))}


def encode(file: bytes, question: Line) -> Line:
    """The graph's inputs. A row of the projection is written as its signs."""
    tokens, projection, characters = open_core(file).encode(text_of(question))

    def rows(numbers: list[Any]) -> list[list[Any]]:
        return [numbers[len(numbers) // tokens * t :][: len(numbers) // tokens] for t in range(tokens)]

    signs = [{-1: "-", 0: "0", 1: "+"}[number] for number in array("f", projection).tolist()]  # type: ignore[index]
    return {
        "tokens": tokens,
        "projection": ["".join(row) for row in rows(signs)],
        "characters": rows(array("i", characters).tolist()),
    }


def spoiled(change: Line) -> bytes:
    """The file that a line of refusals.jsonl describes."""
    whole = (FOLDER / change["model"]).read_bytes() if change["model"] else b""
    return whole[: change["keep"]] + bytes.fromhex(change["insert"]) + whole[change["resume"] :]


def _refusals() -> Iterable[Line]:
    for model in ("model.soda", "model.tflite"):
        whole = (FOLDER / model).read_bytes()
        size, middle = len(whole), len(whole) // 2
        newer = struct.pack("<I", _native.FORMAT_VERSION + 1)
        newer += struct.pack("<Q", _native.checksum(whole[:-20] + newer))
        for about, keep, insert, resume, error in [
            ("cut off", middle, b"", size, soda.DamagedModelError),
            ("its last byte lost", size - 1, b"", size, soda.DamagedModelError),
            ("one bit changed", middle, bytes([whole[middle] ^ 1]), middle + 1, soda.DamagedModelError),
            ("a byte added", size, b"\n", size, soda.DamagedModelError),
            ("a newer format version", size - 20, newer, size - 8, soda.NewerModelError),
        ]:
            change = {"model": model, "keep": keep, "insert": insert.hex(), "resume": resume}
            yield {"about": about, **change, "error": error.__name__}
    for about, content in [("empty", b""), ("the head of someone else's .tflite", b"\x1c\0\0\0TFL3" + bytes(56))]:
        yield {"about": about, "model": None, "keep": 0, "insert": content.hex(), "resume": 0, "error": "ModelError"}


def _questions(name: str) -> list[Line]:
    return [{key: value for key, value in line.items() if key not in _ANSWERS} for line in read(name)]


def _write(name: str, lines: Iterable[Line]) -> None:
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    write_atomically(FOLDER / name, text.encode("utf-8", "backslashreplace"))  # a lone surrogate becomes its escape


def _train() -> None:
    """No shipped encoder has every kind of layer, so the model starts from nothing, and gets a guard of its own."""
    from soda.export.keeping import keep_sentences
    from soda.features.word_bits import english_word_bits
    from soda.pretraining.guard import learn_guard
    from soda.training.encoder_file import Pretrained
    from soda.training.guard.adapting import GuardFit
    from soda.training.sentences import TrainingSentences
    from soda.training.trained import Trained

    data: list[str | Path] = ["sample", FOLDER / "hard.yml"]
    with tempfile.TemporaryDirectory() as folder:
        model = soda.train(data, folder, preset="small", epochs=60, set=_SETTINGS)
        trained = Trained.read(path := model.folder / "trained.npz")
        settings, labels, words = trained.settings, trained.labels, english_word_bits()
        encoder = Pretrained(settings.encoder_shape, {}, words, "en", "tiny", {"kilobytes": 10})
        encoder = replace(encoder, guard=learn_guard(encoder, [], _GUARD_STEPS, seed=0, quiet=False))
        sentences = TrainingSentences(trained.sentences, read_dataset(data), labels, settings, words)
        guard = GuardFit(encoder, labels, trained.word_table, seed=0, quiet=False).fit(sentences)
        keep_sentences(replace(trained, guard=guard.layers, guard_rules=guard.rules)).write(path)
        model.export(["soda", "tflite"], output=FOLDER)


@click.command()
@click.option("--train", is_flag=True, help="Train the model anew. Only a new part of the format needs that.")
def main(train: bool) -> None:
    """Rewrite the answers in tests/vectors/."""
    if train:
        _train()
    parser, file = soda.load(FOLDER / "model.soda"), (FOLDER / "model.soda").read_bytes()
    write_atomically(FOLDER / "model.json", json.dumps(describe(parser), indent=1).encode() + b"\n")
    timed = [question | {"now": question.get("now", NOW)} for question in _questions("parses.jsonl")]
    _write("parses.jsonl", (question | answer(parser, question) for question in timed))
    _write("features.jsonl", (question | encode(file, question) for question in _questions("features.jsonl")))
    _write("refusals.jsonl", _refusals())


if __name__ == "__main__":
    main()
