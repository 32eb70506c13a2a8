"""How release-2/models was made. It never replaces any.

python -m tests.released.freeze_release_2
"""

import json
import tempfile
from pathlib import Path

import soda
from tests.commands import run_soda
from tests.released.freeze import NOW
from tests.teacher import tiny

MODELS = Path(__file__).parent / "release-2" / "models"
_FUNCTIONS = Path(__file__).parents[2] / "examples" / "functions"
_GERMAN = """nlu:
  - intent: zahlen
    examples: |
      - überweise [2.499 Euro](betrag) an [Anna](person)
      - schick [Mutti]{"entity": "person", "value": "mama"} [zwanzig Euro](betrag)
  - intent: umsatz
    examples: |
      - was habe ich [am Freitag](tag) ausgegeben
      - kam etwas von [Mutti]{"entity": "absender", "value": "mama"}
      - zeig die Umsätze [von Montag bis Mittwoch](zeitraum)
  - intent: erinnern
    examples: |
      - erinnere mich [jeden Montag](regel)
      - kauf [drei Kilo](menge) Äpfel
  - synonym: mama
    examples: |
"""
_GERMAN += "".join(
    f"      - Mutter{'chen' * (1 + n // 26)}{chr(97 + n % 26)}\n" for n in range(80)
)  # for a SYNG section
_KINDS = {"betrag": "money", "tag": "date", "zeitraum": "interval", "regel": "recurrence", "menge": "quantity"}
_TEXTS = {
    "functions": [
        *("turn on the kitchen lights and set a timer for ten minutes", "don't turn off the bedroom lights"),
        *("put milk and eggs on the shopping list", "set a timer", "yes", "who won the match", ""),
        "switch the lights off except in the kitchen",
    ],
    "german": [
        *("überweise 1.200 Euro an Mutti", "was habe ich am Dienstag ausgegeben", "erinnere mich jeden Freitag"),
        *("zeig die Umsätze von Montag bis Mittwoch", "kauf zwei Kilo Äpfel", "🎉"),
        "kam etwas von Mutterchena",
    ],
    "teacher": ["fly from Rome to Oslo", "weather in New York"],
}


def _train_german(scratch):
    """From an encoder of the user's own, which is kept too."""
    data, encoder = scratch / "de.yml", MODELS / "own.encoder"
    data.write_text(_GERMAN, encoding="utf-8")
    shape = ["--preset=tiny", "--set=embedding_size=16", "--set=lstm_units=12", "--set=projection_bits=64"]
    run_soda("pretrain", data, "--teacher", scratch / "bert", "--locale=de-DE", *shape, "--epochs=30", "-o", encoder)
    kinds = [f"--slot-type={slot}={kind}" for slot, kind in _KINDS.items()]
    run_soda("train", data, "--encoder", encoder, *kinds, "--prefer=tag=past", "--epochs=200", "-o", MODELS / "german")
    run_soda("export", MODELS / "german", "--native")


def freeze(scratch):
    MODELS.mkdir()
    bert = tiny.write_encoder(scratch / "bert")
    run_soda(*tiny.train_arguments(bert, tiny.write_data(scratch / "flights.jsonl"), MODELS / "teacher"))
    _train_german(scratch)
    run_soda("train", _FUNCTIONS, "--preset=tiny", "--set=kilobytes=80", "--with=confirm", "-o", MODELS / "functions")
    run_soda("export", MODELS / "functions")
    for lock in MODELS.glob("*/.lock"):
        lock.unlink()
    for name, texts in _TEXTS.items():
        for model in [MODELS / name, *(MODELS / name).glob("model.*")]:
            parser = soda.load(model)
            lines = [{"fingerprint": parser.fingerprint}, *(parser.parse(text, now=NOW).to_dict() for text in texts)]
            expected = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
            Path(f"{model}.jsonl").write_text(expected, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(temporary))
