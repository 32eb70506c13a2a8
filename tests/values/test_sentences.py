"""Values in a sentence: whole, joined with each other, and found where the network is in doubt."""

from pathlib import Path

import pytest

import soda
from tests.values.tagging import NOW, parse_marked

KINDS = {kind: kind for kind in "number ordinal percent duration time date money quantity interval".split()}
KINDS |= {"repeat": "recurrence", "name": None}
# Its network never changes, so what the grammar adds can be told from what the network finds.
FIXED_SAMPLE = Path(__file__).parent.parent / "released/release-1/sample.soda"


def found(marked, locale=None, **options):
    slots = parse_marked(marked, KINDS, locale, **options).slots
    return [
        (slot.text, slot.resolved and f"{slot.resolved.value} {slot.resolved.unit or ''}".strip()) for slot in slots
    ]


@pytest.mark.parametrize(
    ("marked", "text", "value"),
    [
        ("move [2](money) million to savings", "2 million", "2000000"),
        ("move 2 [million](number)", "2 million", "2000000"),
        ("move [2](money) [million](money) dollars", "2 million dollars", "2000000 USD"),
        ("send $[20](money) to Bob", "$20", "20 USD"),
        ("send [twelve dollars](money) and fifty cents please", "twelve dollars and fifty cents", "12.5 USD"),
        ("send [twelve dollars](money) and [fifty cents](money)", "twelve dollars and fifty cents", "12.5 USD"),
        ("send 1,[250](money).50", "1,250.50", "1250.5"),
        ("send twenty [five](money)", "twenty five", "25"),
        ("send [two hundred](money) and fifty to Bob", "two hundred and fifty", "250"),
        ("send [5](number) mil", "5 mil", "5000000"),
        ("send [5](number)m", "5m", None),
        ("send [50](number) cents", "50 cents", None),
        ("add [1](quantity) cup of flour", "1 cup", "1 cup"),
        ("wake me at ten to [seven](time)", "ten to seven", "06:50"),
        ("wake me at [7](time) thirty", "7 thirty", "07:30"),
        ("it is due [May 5](date) 2027", "May 5 2027", "2027-05-05"),
        ("it is due a week from [Friday](date)", "week from Friday", "2026-03-20"),
        ("it is due [Friday](date) next week", "Friday next week", "2026-03-20"),
        ("set it to minus [18](number) degrees", "minus 18", "-18"),
        ("set it to -[18](number)", "-18", "-18"),
        ("set it to [5](number) below zero", "5 below zero", "-5"),
        ("set it to [two](number) and a half", "two and a half", "2.5"),
        ("set it to [21](quantity) degrees celsius", "21 degrees celsius", "21 celsius"),
        ("add [2](quantity) 1/2 cups of flour", "2 1/2 cups", "2.5 cup"),
        ("play the twenty [first](ordinal) song", "twenty first", "21"),
        ("a timer for [ten](duration) minutes", "ten minutes", "600"),
        ("a [30](duration) second timer", "30 second", "30"),
        ("a timer for [an hour](duration) and a half", "an hour and a half", "5400"),
        ("wake me at [7](time) pm", "7 pm", "19:00:00"),
        ("wake me at half past [seven](time)", "half past seven", "07:30"),
        ("wake me at [7](time):30", "7:30", "07:30"),
        ("wake me in [ten minutes](time)", "in ten minutes", "2026-03-11T14:30:05"),
        ("remind me next [Friday](date)", "next Friday", "2026-03-20"),
        ("remind me on [Monday](date) 23", "Monday 23", "2026-03-23"),
        ("remind me the day after [tomorrow](date)", "day after tomorrow", "2026-03-13"),
        ("what did I spend since [January](interval)", "since January", "2026-01-01/.."),
        ("book it from [Monday](interval) to [Friday](interval)", "Monday to Friday", "2026-03-16/2026-03-20"),
        ("water them every other [day](repeat)", "every other day", "FREQ=DAILY;INTERVAL=2"),
    ],
)
def test_a_span_takes_in_what_changes_its_value(marked, text, value):
    assert found(marked) == [(text, value)]


@pytest.mark.parametrize(
    ("locale", "marked", "text", "value"),
    [
        ("de-DE", "überweise [2](money) Millionen Euro", "2 Millionen Euro", "2000000 EUR"),
        ("de-DE", "weck mich um halb [sieben](time)", "halb sieben", "06:30"),
        ("es-ES", "ponlo a [5](number) bajo cero", "5 bajo cero", "-5"),
        ("fr-FR", "rappelle-moi [vendredi](date) prochain", "vendredi prochain", "2026-03-20"),
        ("ja-JP", "[3](money)万円を送って", "3万円", "30000 JPY"),
        ("ja-JP", "午後[7時](time)半に起こして", "午後7時半", "19:30:00"),
        ("es-ES", "envía [veinte](money) con cincuenta", "veinte con cincuenta", "20.5"),
        ("es-ES", "avísame por la [mañana](date)", "la mañana", None),
        ("ja-JP", "[7時](time)10分前に", "7時10分前", "06:50"),
        ("ja-JP", "[3日](date)前に", "3日前", "2026-03-08"),
        ("zh-CN", "调到零下[五](number)度", "零下五", "-5"),
    ],
)
def test_it_does_so_in_every_language(locale, marked, text, value):
    assert found(marked, locale) == [(text, value)]


@pytest.mark.parametrize(
    "marked",
    [
        "set it to [18](number) degrees",
        "a table for [6](number) people at 7",
        "dim it to [50](percent) percent",
        "room 4 - [18](number)",
        "from 5-[10](number)",
        "what is 10 minus [5](number)",
        "keep it [5](number) below the limit",
        "volume 1 [200](number)",
        "go to [1](number) fifth avenue",
        "send [20 dollars](money) and 5 for Bob",
        "send [20 dollars](money) 5 times",
        "send [20](money) all at once",
        "send [20](money) [Dollar](name)",
        "either [100](number) [200](number)",
        "between [200](money) and [500](money)",
        "channel five [ten pm](time)",
        "a table for 2 [tomorrow](time)",
        "a table [tomorrow](time) for 2",
        "[the 3rd](date) may work",
        "on [Friday](date) next to the door",
        "on [Friday](date) 13 guests come",
        "stay 3 days from [Friday](date)",
        "stay for a week from [Friday](date)",
        "at [7](time) a table is free",
        "at [7](time) 15 people come",
        "move it from [ten](time) to [eleven](time)",
        "water it every day [10 minutes](duration)",
        "we start in [March](date)",
        "[Monday](date) and [Tuesday](date)",
        "my spending from [last month](interval)",
    ],
)
def test_a_span_leaves_what_only_stands_beside_it(marked):
    assert [text for text, _ in found(marked)] == [piece.split("]")[0] for piece in marked.split("[")[1:]]


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("[tomorrow evening](date) at [7](time)", ["2026-03-12", "19:00:00"]),
        ("at [7](time) could you wake me [tomorrow morning](date)", ["07:00:00", "2026-03-12"]),
        ("[tomorrow](date) evening at [7](time)", ["2026-03-12", "19:00:00"]),
        ("[tomorrow](date) [evening](name) at [7](time)", ["2026-03-12", None, "19:00:00"]),
        ("at [7](time) in the [evening](name)", ["19:00:00", None]),
        ("[tomorrow](date) at [midnight](time)", ["2026-03-13", "00:00:00"]),
        ("[Friday night](date) at [1](time)", ["2026-03-14", "01:00:00"]),
        ("[tomorrow](date) at [7](time)", ["2026-03-12", "07:00"]),
        ("[tomorrow morning](date) at [7 pm](time)", ["2026-03-12", "19:00:00"]),
        (
            "leave [Friday evening](date) at [7](time) and return [Sunday morning](date) at [9](time)",
            ["2026-03-13", "19:00:00", "2026-03-15", "09:00:00"],
        ),
        ("leave on [Friday](date) and return [the next day](date)", ["2026-03-13", None]),
        ("leave on [Friday](date) and return [the next morning](date)", ["2026-03-13", None]),
        ("[every evening](repeat) at [7](time)", ["FREQ=DAILY", "19:00:00"]),
    ],
)
def test_a_date_and_a_time_settle_each_other(marked, values):
    assert [value for _, value in found(marked)] == values


def test_a_number_that_two_slots_share_goes_to_the_one_that_can_read_it():
    assert found("[Montag 2.](date)[499 Euro](money)", "de-DE") == [
        ("Montag", "2026-03-16"),
        ("2.499 Euro", "2499 EUR"),
    ]
    assert found("[May 5](date),[7 pm](time)") == [("May 5", "2026-05-05"), ("7 pm", "19:00:00")]


def test_a_time_takes_no_day_from_beside_a_date():
    assert found("[heute](date) Morgen um [7](time)", "de-DE") == [("heute", "2026-03-11"), ("7", "07:00:00")]


@pytest.mark.parametrize(
    ("marked", "texts"),
    [
        ("send [20 dollars](money?) to Bob", ["20 dollars"]),
        ("remind me [next Friday](date?)", ["next Friday"]),
        ("send [the rent](money?) to Bob", []),
        ("send [20](money?) to Bob", []),  # a bare number is no sign of money
        ("I [may](date?) go", []),
        ("send 20 dollars to Bob", []),  # the network is sure
        ("make it [ten](number?) please", ["ten"]),
        ("make it [20](number?) degrees", ["20"]),
        ("make it [20](number?) percent", ["20"]),
        ("make it [one hundred](number?)", ["one hundred"]),
        ("remind me on [March 20](date?)", ["March 20"]),
        ("play the [first](ordinal?) song", ["first"]),
        # A word that adds nothing to the value is no sign of it.
        ("a table for 5 [people](number?)", []),
        ("go to [level](number?) four", []),
        # Nor is a part of another kind's value.
        ("convert [ten](number?) dollars to yen", []),
        ("convert [ten dollars](number?) to yen", []),
        ("convert $[10](number?) to yen", []),
        ("run [5](number?) miles", []),
        ("wait [five](number?) minutes", []),
        ("is it warm at [two](number?) am", []),
        ("is it warm at [two](number?) o'clock", []),
        ("is it warm on March [5](number?)", []),
        ("fly on January [first](ordinal?)", []),
        ("wait [half](percent?) an hour", []),
        ("a table for [six](date?) at [8 pm](time)", ["8 pm"]),
    ],
)
def test_words_that_form_a_value_win_a_doubt(marked, texts):
    assert [text for text, _ in found(marked)] == texts


def test_a_slot_prefers_as_it_was_trained_unless_the_call_says_otherwise():
    def days(**options):
        kinds = {"paid": "date", "due": "date"}
        parse = parse_marked("paid [Monday](paid) and due [March 3](due)", kinds, past=["paid"], **options)
        return [slot.resolved.value for slot in parse.slots]

    assert days() == ["2026-03-09", "2027-03-03"]
    assert days(prefer="past") == ["2026-03-09", "2026-03-03"]
    assert days(prefer="future") == ["2026-03-16", "2027-03-03"]
    with pytest.raises(soda.SettingError, match="'future' or 'past'"):
        days(prefer="yesterday")


def test_each_long_value_keeps_its_own_text():
    assert [value for _, value in found("[every Monday at 4 pm](repeat) but not [from 6 to 8 pm today](interval)")] == [
        "FREQ=WEEKLY;BYDAY=MO;BYHOUR=16;BYMINUTE=0",
        "2026-03-11T18:00:00/2026-03-11T20:00:00",
    ]


def test_a_long_sentence_of_values_is_decoded():
    assert found("send [2](money) million dollars, " * 200) == [("2 million dollars", "2000000 USD")] * 200


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("set the temperature to minus 18 degrees", {"temperature": -18}),
        ("what's the weather on Monday 23", {"date": "2026-03-23"}),
        ("set an alarm for tomorrow evening at 7", {"date": "2026-03-12", "time": "19:00:00"}),
        ("set an alarm for tomorrow at midnight", {"date": "2026-03-13", "time": "00:00:00"}),
    ],
)
def test_the_sample(text, values):
    assert {slot.name: slot.resolved.value for slot in soda.load("sample").parse(text, now=NOW).slots} == values


@pytest.mark.parametrize("threshold", [None, 0])
@pytest.mark.parametrize(
    "text",
    [
        "book a popular restaurant for 5 people",
        "convert ten dollars to yen",
        "rate this saga two out of 6",
        "what flights are available friday from san francisco to boston",
    ],
)
def test_an_unrelated_sentence_gains_no_slot_from_its_values(text, threshold):
    slots = soda.load(FIXED_SAMPLE).parse(text, now=NOW, threshold=threshold).slots
    assert [slot.text for slot in slots if slot.name not in ("room", "city")] == []  # those two are the network's own


def test_the_threshold_of_a_call_changes_no_slot():
    slots = soda.load("sample").parse("is it windy in Buenos Aires right now", now=NOW, threshold=1).slots
    assert [slot.resolved.value for slot in slots if slot.name == "date"] == ["2026-03-11"]


def test_the_sample_keeps_days_that_repeat():
    slots = soda.load("sample").parse("set an alarm for 4 pm on Mondays", now=NOW).slots
    assert [slot.text.removeprefix("on ") for slot in slots] == ["4 pm", "Mondays"]
