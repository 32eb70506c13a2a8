"""What an app tells the parser: allowed intents, the user's own names, the slot that it asked for, and the time."""

from datetime import datetime

import pytest

import soda

CONTACTS = {"Will": "id-1", "May": "id-2", "Mark": "id-3", "Zoë Núñez": "id-4", "Garage Door Guy": "id-5"}


def values(parse, name):
    return [slot.value for slot in parse.slots if slot.name == name]


def test_allowed_intents_limit_the_choice_and_the_slots_but_rescale_nothing(parser):
    text = "turn off the kitchen lights"
    second = parser.parse(text).ranking[1]
    assert parser.parse(text, intents=[second.intent]).ranking == (second,)
    assert {slot.name for slot in parser.parse(text, intents=["get_temperature"]).slots} == {"room"}


def test_typed_slots_resolve_relative_to_now(parser):
    parse = parser.parse("set an alarm for 6:30pm tomorrow", now=datetime(2030, 12, 31, 9))
    assert [(slot.text, slot.resolved.kind) for slot in parse.slots] == [("6:30pm", "time"), ("tomorrow", "date")]
    assert parse.slots[1].resolved.value == "2031-01-01"
    assert parser.parse("set a timer for an hour and a half").slots[0].resolved == soda.Resolved("duration", 5400)


def test_a_synonym_gives_its_value(parser):
    assert values(parser.parse("turn on the lights in the Lounge"), "room") == ["living_room"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("call Will", ["id-1"]),
        ("call ZOE NUNEZ", ["id-4"]),
        ("call garage door guy", ["id-5"]),
        ("will it rain in May", []),
        ("will you call Mark", ["id-3"]),
    ],
)
def test_listed_values_are_found_where_the_sentence_allows_them(parser, text, found):
    assert values(parser.with_values({"contact": CONTACTS}).parse(text), "contact") == found


def test_with_values_leaves_the_first_parser_as_it_was(parser):
    before = parser.parse("call Will")
    mine = parser.with_values({"contact": CONTACTS}).with_values({"room": {"kitchen": "room-7"}})
    assert parser.parse("call Will") == before
    assert values(mine.parse("call Will"), "contact") == ["id-1"]
    assert values(mine.parse("turn on the kitchen lights"), "room") == ["room-7"]


def test_nine_in_ten_listed_names_that_training_never_saw_are_found(parser):
    rooms = "Snug|Lab|Annex|Loft|Mancave|Zen Room|Boot Room|Cave|Shed|Nook|Upstairs Loo|Gym|Salon|Bodega".split("|")
    mine = parser.with_values({"room": rooms})
    frames = ["turn on the {} lights", "switch off the fan in the {}", "how warm is the {}"]
    found = [values(mine.parse(frame.format(room)), "room") == [room] for room in rooms for frame in frames]
    assert sum(found) >= 0.9 * len(found)


def test_a_closed_slot_gives_only_listed_values(parser):
    assert values(parser.with_values({"contact": CONTACTS}).parse("call Anna"), "contact") == ["Anna"]
    closed = parser.with_values({"contact": CONTACTS}, closed=["contact"])
    assert values(closed.parse("call Anna"), "contact") == []
    assert values(closed.parse("call Mark"), "contact") == ["id-3"]


@pytest.mark.parametrize(
    ("text", "slot", "found"),
    [
        ("ten minutes", "duration", "ten minutes"),
        ("the kitchen", "room", "kitchen"),
        ("Priyanka", "contact", "Priyanka"),
    ],
)
def test_a_bare_answer_fills_the_expected_slot(parser, text, slot, found):
    parse = parser.parse(text, expect=slot)
    assert (parse.rejected, [(each.name, each.text) for each in parse.slots]) == (False, [(slot, found)])


@pytest.mark.parametrize("text", ["turn off the kitchen lights", "call Anna", "stop the music"])
@pytest.mark.parametrize("slot", ["duration", "contact"])
def test_a_whole_command_is_not_taken_for_an_answer(parser, text, slot):
    assert parser.parse(text, expect=slot) == parser.parse(text)


@pytest.mark.parametrize("text", ["kitchen lights", "ten minutes", "tomorrow at 7"])
def test_an_answer_that_a_closed_slot_does_not_list_keeps_its_ordinary_slots(text):
    parser, now = soda.load("sample").with_values({"contact": ["Mum"]}, closed=["contact"]), datetime(2026, 3, 11)
    ordinary = parser.parse(text, now=now)
    assert ordinary.slots
    assert parser.parse(text, now=now, expect="contact") == ordinary


@pytest.mark.parametrize(
    "option",
    [
        {"intents": ["fly"]},
        {"expect": "planet"},
        {"threshold": 2},
        {"intents": [7]},
        {"expect": "\ud800"},
        {"threshold": float("nan")},
    ],
)
def test_an_option_that_the_model_cannot_meet_is_an_error(parser, option):
    with pytest.raises(soda.SettingError):
        parser.parse("call Anna", **option)
    with pytest.raises(soda.SettingError):
        parser.parse_many([], **option)
