"""`soda train --from`: corrections, and what was right stays right."""

import shutil
from pathlib import Path

import pytest

import soda
from soda.data.reading import read_dataset
from soda.export.exporter import build
from soda.runtime.backends import open_export
from soda.training.trained import Trained
from tests.fixing.sentences import said

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
FOODS = "milk|bread|green tea|eggs|rice|apples|olive oil|sugar|coffee|onions|butter|pasta".split("|")
VERBS = ["order", "buy some", "we need"]
ORDERS = [said(f"{verb} [{food}](food)", "buy") for verb, food in zip(VERBS * 4, FOODS, strict=True)]


def engine(folder):
    return open_export(build(Trained.read(Path(folder) / "trained.npz"), "soda"))


def test_corrections_and_new_labels_are_learned_in_place_and_little_breaks(trained, tmp_path):
    shutil.copy(trained / "trained.npz", tmp_path)
    sample, earlier = read_dataset(["sample"]), engine(tmp_path)
    test = [each for each in sample.examples("test") if each.intent != "pick_track"]
    corrections = [each.example for each in soda.evaluate(earlier, test[::2]).outcomes if not each.handled_rightly]
    data = [each for each in sample.examples("train") if each.intent != "pick_track"] + corrections + ORDERS
    model = soda.train(data, tmp_path, from_=tmp_path, epochs=2, quiet=True)

    later = engine(model)
    assert soda.evaluate(later, test[1::2], against=earlier).still_right >= 0.97
    assert len(corrections) > 10
    assert soda.evaluate(later, corrections + ORDERS).acted_rightly == 1
    unseen = [said(f"{verb} [{food}](food)", "buy") for verb in VERBS for food in ("cheese", "beans", "flour", "honey")]
    assert soda.evaluate(later, unseen).acted_rightly >= 0.5
    assert later.parse("set a timer for two minutes").slots[0].resolved.value == 120  # though the data names no kinds
    assert later.threshold == earlier.threshold
    assert [note.message for note in model.notes if note.topic == "labels removed"] == [
        "The data no longer has the intent 'pick_track'.",
        "The data no longer has the slot 'position'.",
    ]


def test_a_released_folder_goes_on_and_then_takes_corrections_alone(tmp_path):
    examples = [
        *(said(f"play [{genre}](genre)", "play") for genre in ("rock", "soul", "blues")),
        said("timer for [ten minutes](length)", "timer"),
        said("fly home [today](day)", "fly"),
    ]
    first = soda.train(examples, tmp_path / "1", from_=RELEASED / "bottleneck", epochs=2, quiet=True)
    texts = ["set a timer for 25 minutes", "play some jazz"]
    earlier, later = soda.load(RELEASED / "bottleneck/model.soda"), engine(first)
    assert [each.call for each in later.parse_many(texts)] == [each.call for each in earlier.parse_many(texts)]

    corrections = [said("play rock", "fly"), said("shush", "timer"), said("zip it", "timer")]
    second = soda.train(corrections, tmp_path / "2", from_=first, epochs=2, quiet=True)
    assert (second.intents, second.notes[0].topic) == (first.intents, "earlier sentences added")
    assert soda.evaluate(engine(second), corrections + examples[1:]).acted_rightly == 1


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"from_": "sample"}, soda.ModelError, "the training folder that it came from"),
        ({"from_": "nowhere"}, soda.ModelError, "no such model"),
        ({"from_": RELEASED / "teacher"}, soda.ModelError, "not a training folder"),
        ({"preset": "large"}, soda.SettingError, "preset is small"),
        ({"set": {"lstm_units": 8}}, soda.SettingError, "has lstm_units=64"),
        ({"locale": "de"}, soda.SettingError, "is English"),
        ({"encoder": "other.encoder"}, soda.SettingError, "no pretrained encoder"),
    ],
)
def test_what_would_change_the_network_is_refused(trained, tmp_path, options, error, cause):
    with pytest.raises(error, match=cause):
        soda.train(ORDERS, tmp_path / "model", **{"from_": trained} | options)
    assert list(tmp_path.iterdir()) == []
