"""A German model with the new kinds, from training to each command that reads data for it."""

import json
from itertools import product

import pytest

import soda
from tests.commands import run_soda
from tests.values.tagging import NOW

SUMS = ["20 Euro", "fünfzig Euro", "12,50 €", "300 Dollar"]
DAYS = ["Montag", "gestern", "3. April", "Freitag"]


def row(sum_said, day):
    text = f"ich habe {day} {sum_said} ausgegeben"
    said = {"day": day, "sum": sum_said}
    slots = [
        {"name": name, "start": text.index(each), "end": text.index(each) + len(each)} for name, each in said.items()
    ]
    return {"text": text, "intent": "spent", "slots": slots}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    rows = [row(*each) for each in product(SUMS, DAYS)]
    kinds = {"sum": "money", "day": "date"}
    settings = {"preset": "tiny", "locale": "de-DE", "encoder": "none", "epochs": 12, "quiet": True}
    model = soda.train(rows, tmp_path_factory.mktemp("de"), slot_types=kinds, prefer={"day": "past"}, **settings)
    return model.export(["soda"])[0]


def test_the_export_has_its_language_and_its_preference(file):
    def values(**options):
        slots = soda.load(file).parse("ich habe Dienstag 2.499 Euro ausgegeben", now=NOW, **options).slots
        return [slot.resolved for slot in slots]

    assert values() == [soda.Resolved("date", "2026-03-10"), soda.Resolved("money", 2499, "EUR")]
    assert values(prefer="future")[0].value == "2026-03-17"


@pytest.mark.parametrize("command", [["eval"], ["compare", "--data"], ["bench", "--data"]], ids=lambda each: each[0])
def test_data_in_several_languages_is_read_in_the_models(file, command, tmp_path):
    data = tmp_path / "sentences.csv"
    data.write_text("text,intent,locale\nich habe 5 Euro ausgegeben,spent,de\nI spent $5,spent,en\nI paid,spent,en\n")
    done = run_soda(command[0], file, *command[1:], data, "--json")
    assert json.loads(done.stdout)["sentences"] == 1
