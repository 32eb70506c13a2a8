"""`--with confirm`: ready-made yes, no and cancel."""

import pytest

import soda
from soda.data.contradictions import contradictions
from soda.data.dataset import Dataset
from soda.data.ready_made import add_confirm
from tests.fixing.sentences import said

TIMERS = [
    *(said(text, "set_timer") for text in ("set a timer", "start a countdown", "new timer", "time my eggs")),
    *(said(text, "cancel_timer") for text in ("cancel my timer", "stop the timer", "delete the countdown")),
    said("I don't need the timer any more", "cancel_timer"),
]


def test_answers_are_understood_and_commands_stay_the_users(tmp_path):
    joined = said("cancel the timer and then start a new countdown", "set_timer")
    model = soda.train([*TIMERS, joined], tmp_path, with_="confirm", quiet=True)
    expected = {
        "that's not right": "no",
        "no problem": "yes",
        "yeah that's perfect": "yes",
        "nope, wrong": "no",
        "oh forget it then": "cancel",
        "cancel the timer": "cancel_timer",
        "yes start a timer": "set_timer",
    }
    parser = soda.load(model.export("soda")[0])
    assert {text: parser.parse(text).intent for text in expected} == expected
    assert (parser.parse(joined.text).intent, parser.parse(joined.text).then) == ("set_timer", ())
    assert (list(model.notes), "intent_accuracy" in model.scores) == ([], True)


def test_ready_made_answers_that_sound_like_reports_leave_negations_rejected(tmp_path):
    texts = "mach das Licht an", "schalte das Licht ein", "bitte die Lampe einschalten", "Licht an", "mach die Lampe an"
    data = [said(text, "on") for text in texts]
    model = soda.train(data, tmp_path, with_="confirm", locale="de", epochs=3, quiet=True)
    parser = soda.load(model.export("soda")[0])
    expected = {"mach bitte das Licht an": "on", "mach das Licht nicht an": None, "das ist richtig": "yes"}
    assert {text: parser.parse(text).intent for text in expected} == expected


def added(examples, language="en"):
    dataset = Dataset(unsplit=list(examples))
    add_confirm(dataset, language)
    assert list(contradictions(dataset.unsplit, are_settled=False)) == []
    return {each.text: each.intent for each in dataset.unsplit}, [note.message for note in dataset.notes]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "it", "pt", "nl", "zh", "ja"])
def test_each_language_has_all_three_and_no_contradictions(language):
    intents = list(added(TIMERS, language)[0].values())
    assert min(map(intents.count, ["yes", "no", "cancel"])) >= 20


def test_the_users_own_names_and_sentences_come_first():
    intents, notes = added([said("aye", "Yes"), said("cancel my order", "cancel"), said("Nope!", "deny")])
    assert [intents.get(text) for text in ("yep", "never mind", "nope")] == ["Yes", "confirm_cancel", None]
    assert ["stays deny" in notes[0], "confirm_cancel" in notes[1]] == [True, True]
    assert added([said("forget it", "cancel")])[0]["never mind"] == "cancel"


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (TIMERS, {"with_": ["greetings"]}, "There are: confirm"),
        (TIMERS, {"with_": "confirm", "locale": "fi"}, "not in fi"),
        ([said("включи свет", "on")], {"with_": "confirm"}, "--locale"),
        ([said("to [Oslo](city)", None)], {"with_": "confirm"}, "the data has none"),
    ],
)
def test_what_cannot_be_added_is_refused(tmp_path, data, options, cause):
    with pytest.raises(soda.SettingError, match=cause):
        soda.train(data, tmp_path / "model", **options)
