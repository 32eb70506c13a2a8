"""`soda.train`, as a notebook or a build script calls it."""

import pytest

import soda

TIMERS = [
    {"text": "timer for ten minutes", "intent": "timer", "slots": [{"name": "length", "start": 10, "end": 21}]},
    soda.Example("count down 2 hours", "timer", (soda.Span("length", 11, 18),)),
    soda.Example("stop the music", "stop"),
    soda.Example("be quiet", "stop"),
]


def test_examples_in_memory_are_trained_scored_and_exported_without_a_word(tmp_path, capfd):
    model = soda.train(TIMERS, tmp_path / "m", preset="tiny", slot_types={"length": "duration"}, quiet=True)
    assert (model.sentences, model.intents, model.slots, list(model.notes)) == (4, ("stop", "timer"), ("length",), [])
    assert model.export("soda") == [tmp_path / "m/model.soda"]
    assert soda.load(tmp_path / "m/model.soda").parse("timer for five minutes").slots[0].resolved.value == 300
    assert soda.evaluate(model, TIMERS).frame_accuracy == 1
    assert capfd.readouterr() == ("", "")


def test_a_model_past_its_size_says_so_and_earlier_exports_are_named(tmp_path):
    (tmp_path / "checkpoint.npz").touch()
    (tmp_path / "model.soda").touch()
    model = soda.train(TIMERS[2:], tmp_path, preset="tiny", epochs=1, set={"kilobytes": 20}, quiet=True)
    assert [note.topic for note in model.notes] == [
        "the model is past its size",
        "the model has no guard",
        "earlier exports",
    ]


def test_only_a_model_of_few_sentences_goes_further_past_its_size_for_words(tmp_path):
    def size(sentences):
        data = [soda.Example(f"dial {1000 + n}", "dial", (soda.Span("number", 5, 9),)) for n in range(sentences)]
        settings = {"kilobytes": 30, "keep_sentences": False}
        model = soda.train(data, tmp_path / str(sentences), preset="tiny", epochs=1, set=settings, quiet=True)
        return model.export("soda")[0].stat().st_size

    assert size(3000) < size(10) - 8000


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"preset": "huge"}, soda.SettingError, "no preset 'huge'"),
        ({"set": {"dropuot": 0}}, soda.SettingError, "Did you mean dropout"),
        ({"slot_types": {"length": "distance"}}, soda.SettingError, "KIND is one of"),
        ({"seed": -1}, soda.SettingError, "The seed"),
        ({"epochs": 0}, soda.SettingError, "1 or more"),
        ({"locale": "German"}, soda.SettingError, "not a locale"),
        ({"valid": "nowhere.jsonl"}, soda.DataError, "no such file"),
        ({"teacher": "nowhere"}, soda.ModelError, "no such model"),
    ],
)
def test_a_mistake_raises_our_error_and_leaves_nothing(tmp_path, options, error, cause):
    with pytest.raises(error, match=cause):
        soda.train(TIMERS, tmp_path / "model", **options)
    assert list(tmp_path.iterdir()) == []
