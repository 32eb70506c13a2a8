"""Builds the libFuzzer targets of the loader, tokenizer, decoder, values, languages and host layer."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.fuzz import value_inputs
from benchmarks.untrained import untrained
from soda.core import bare
from soda.data.reading import read_dataset
from soda.export.exporter import build
from soda.loading import SAMPLE
from soda.model.settings import Settings

HERE = Path(__file__).parent
LONGEST_INPUT = {
    "loader": 16_000,
    "tokenizer": 17_000,
    "decoder": 2_000,
    "resolve": 400,
    "language": 2_000,
    "host": 600,
}
_CHECKS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-O1", "-gline-tables-only"]
_LEAST = Settings(
    projection_bits=8,
    character_filters=4,
    character_size=4,
    character_width=3,
    embedding_size=4,
    lstm_layers=1,
    lstm_units=4,
    attention_size=4,
    attention_heads=2,
)
_REQUESTS = [
    {"text": "set a timer for 2.5 seconds", "intents": ["set_timer", "call"], "threshold": 0.25, "offsets": "utf16"},
    {"text": '🙂 "tomorrow"\n', "expect": "date", "now": "2026-03-11T14:20:05", "threshold": 1e-30, "intents": None},
    [{"slot": "contact", "closed": True, "values": {"Zoë": "id-17", "Mum": ""}}, {"slot": "room", "values": ["Snug"]}],
]
_HARD_TEXTS = [
    "🙂 fly to İzmir 👨‍👩‍👧‍👦",
    "Straße ﬁsh ７ café ’ ﷺ",
    "मुझे दूध चाहिए",
    "你好，我叫 Anna 김민준",
    "ภาษาไทย שָׁלוֹם",
    "ring dr. Patel at 6:30 p.m.?!",
    "a\0b\u200d\u0301\u0316 " + "x" * 70,
    "a " * 1024,
    "é" * 8192,
]


def build_targets(folder: Path) -> None:
    """Leaves in `folder` each target, and its seeds in a folder named after it."""
    # Coverage would make the kernels many times slower, and they have no branch that depends on a number.
    kernels = [source for source in bare.core_parts() if source.parent.name == "kernels"]
    rest = [source for source in bare.core_parts() if source not in kernels]
    objects = bare.compile_objects([*_CHECKS, "-fsanitize=fuzzer-no-link"], rest, folder)
    objects += bare.compile_objects(_CHECKS, kernels, folder)
    for name, seeds in _seeds(folder).items():
        bare.clang(*_CHECKS, "-fsanitize=fuzzer", f"-I{bare.CORE}", HERE / f"{name}.c", *objects, "-o", folder / name)
        (folder / f"{name}-inputs").mkdir(exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / f"{name}-inputs" / f"seed-{number}").write_bytes(seed)
    value_inputs.write_languages(folder)
    (folder / "words").write_text(value_inputs.dictionary())


def run_target(folder: Path, name: str, options: Sequence[str]) -> subprocess.CompletedProcess[str]:
    """libFuzzer leaves the input of a finding in `folder`."""
    limits = [f"-max_len={LONGEST_INPUT[name]}", "-timeout=20", "-verbosity=0", "-print_final_stats=1"]
    dictionary = ["-dict=words"] if name == "resolve" else []
    command = [f"./{name}", *limits, *dictionary, *options, f"{name}-inputs"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")


def _seeds(folder: Path) -> dict[str, list[bytes]]:
    """The models are as small as can be, so that most mutations hit a size and not a weight."""
    with_words = ["conditioning=bottleneck", "word_bits=8", "kilobytes=1", "attention_size=0", "character_filters=0"]
    models = [
        untrained(_LEAST),
        untrained(_LEAST.changed([*with_words, "crf=shared", "confined=true"]), slots=14, intents=7, depth=2),
        untrained(_LEAST.changed(["lstm_layers=2", "character_filters=0"]), intents=0),
        untrained(_LEAST.changed(["lstm_units=20", "attention_size=12"]), slots=0, extreme=True),
        untrained(_LEAST.changed(with_words)),
    ]
    files = [build(model, "soda") for model in models]
    for index, file in enumerate([*files[:3], SAMPLE.read_bytes()]):
        (folder / f"model-{index}").write_bytes(file)
    rng = Random(0)
    sentences = [example.text for example in rng.sample(read_dataset(["sample"]).examples("train"), 100)]
    answers = ["ten minutes", "for ten minutes", "Anna", "tomorrow at 6", "50%", "lamp"] * 5
    cases = [
        rng.randbytes(4)
        + b"\xfe".join([*(part.encode() for part in (text, text.split()[-1], text)), rng.randbytes(97)])
        for text in [*sentences, *answers]
    ]
    texts = [text.encode() for text in [*sentences[:20], *_HARD_TEXTS]]
    values = value_inputs.seeds(rng)
    requests = [rng.randbytes(1) + json.dumps(request).encode() for request in _REQUESTS * 5]
    return {
        "loader": [*files, models[1].manifest.to_file()],
        "tokenizer": texts,
        "decoder": cases,
        "resolve": values,
        "language": value_inputs.language_seeds(rng),
        "host": requests,
    }
