"""Makes the fixtures of the current format version. It runs once for each version, and never replaces any.

python -m tests.released.freeze
"""

import json
import tempfile
from datetime import datetime
from pathlib import Path

import soda
from soda.core import _native
from tests.commands import run_soda
from tests.teacher import tiny

NOW = datetime(2030, 6, 5, 9, 30)
_DATA = """nlu:
  - intent: fly
    examples: |
      - fly from [Oslo]{"entity": "city", "role": "origin"} to [Rome]{"entity": "city", "role": "goal"} [tomorrow](day)
      - get me to [NYC]{"entity": "city", "role": "goal", "value": "new_york"} on [Friday](day)
      - a flight to [Zürich]{"entity": "city", "role": "goal"} from [東京]{"entity": "city", "role": "origin"}
  - intent: timer
    examples: |
      - set a timer for [ten minutes](length)
      - count down [an hour and a half](length) please
  - intent: play
    examples: |
      - play some [jazz](genre)
      - put on [folk music](genre)
"""
_TEXTS = [
    *("Fly from ROME to nyc tomorrow!", "a flight to 東京 from Zürich", "set a timer for 25 minutes", "play some jazz"),
    *("put on İrish folk 🎉", "who won the match", "fly from Oslo to Paris", "weather in New York", ""),
]
_SMALL = "projection_bits=64 character_filters=4 character_size=4 embedding_size=16 lstm_units=12 attention_size=8"
# Between them they have every kind of layer, conditioning and CRF.
_NETWORKS = {
    "bottleneck": "--preset=tiny word_bits=16 kilobytes=1",
    "dense": "--preset=paper patience=0 learning_rate=0.01 dropout=0",
    "hadamard": "--preset=paper patience=0 learning_rate=0.01 dropout=0 conditioning=hadamard crf=none lstm_layers=1",
}


def freeze(folder, scratch):
    folder.mkdir()
    (scratch / "nlu.yml").write_text(_DATA, encoding="utf-8")
    for name, recipe in _NETWORKS.items():
        preset, *settings = f"{recipe} {_SMALL}".split()
        options = [
            preset,
            *(f"--set={each}" for each in settings),
            "--slot-type=day=date",
            "--slot-type=length=duration",
        ]
        run_soda("train", scratch / "nlu.yml", "--epochs=300", *options, "-o", folder / name)
        run_soda("export", folder / name, *([] if name == "bottleneck" else ["--native"]))
    encoder, data = tiny.write_encoder(scratch / "encoder"), tiny.write_data(scratch / "flights.jsonl")
    run_soda(*tiny.train_arguments(encoder, data, folder / "teacher"))
    for lock in folder.glob("*/.lock"):
        lock.unlink()
    for model in [*folder.iterdir(), *folder.glob("*/model.*")]:
        parser = soda.load(model)
        lines = [{"fingerprint": parser.fingerprint}, *(parser.parse(text, now=NOW).to_dict() for text in _TEXTS)]
        expected = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
        Path(f"{model}.jsonl").write_text(expected, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        freeze(Path(__file__).parent / f"format-{_native.FORMAT_VERSION}", Path(scratch))
