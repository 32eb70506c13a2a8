"""Rhasspy and Rhino."""

import pytest

from soda.errors import DataError
from tests.data.files import marked, noted, sentences, topics


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("stop [the] pump", {"stop pump", "stop the pump"}),
        ("\\[a][b] c", {"c", "a c", "b c", "a b c"}),
        ("[please] go", {"go", "please go"}),
        ("yes | sure thing", {"yes", "sure thing"}),
        ("turn (on | off) {state}", {"turn [on](state)", "turn [off](state)"}),
        ("the (desk lamp){name:light_1!lower}", {"the [desk lamp](name=light_1)"}),
        ("go home:dock{to}", {"go [home](to=dock)"}),
        (
            "([the:] (den | study):den){room}",
            {"[den](room)", "[the den](room=den)", "[study](room=den)", "[the study](room=den)"},
        ),
        ("(tv:(living room)){room} :added", {"[tv](room=living room)"}),
        ("go [far]{how}", {"go", "go [far](how)"}),
        ("(0..10,5){level!int}", {"[0](level)", "[5](level)", "[10](level)"}),
        ("c = (red | blue)\n; a comment\n<c>{colour}", {"[red](colour)", "[blue](colour)"}),
        ("c = (red\n  | blue)\nbe <Go.c>", {"be red", "be blue"}),
    ],
)
def test_rhasspy_templates_give_what_rhasspy_would_match(read, lines, expected):
    assert sentences(read({"sentences.ini": f"# mine\n[Go]\n{lines}\n"})) == expected


def test_a_rhasspy_profile_gives_its_language_slot_files_and_shared_rules(read):
    dataset = read(
        {
            "profiles/de/sentences.ini": "[my.app:On]\n<my.app:Shared.the> $home/rooms{room} (3..3){n}\n",
            "profiles/de/intents/shared.ini": "[my.app:Shared]\nthe = (das | das)\n",
            "profiles/de/slots/home/rooms": "Bad\n\n(Büro | Arbeitszimmer):office\n",
        }
    )
    assert sentences(dataset) <= {
        f"das {room} [{number}](n)"
        for room in ("[Bad](room)", "[Büro](room=office)", "[Arbeitszimmer](room=office)")
        for number in ("3", "drei")
    }
    assert any("drei" in text for text in sentences(dataset))
    assert dataset.values == {"room": ["Bad", "Büro", "Arbeitszimmer"]}
    assert dataset.synonyms == {"room": {"Büro": "office", "Arbeitszimmer": "office"}}
    assert (dataset.kinds, dataset.locale, dataset.notes) == ({"n": "number"}, "de", [])


def test_every_line_of_a_long_slot_file_is_listed(read):
    films = "\n".join(f"film {number}" for number in range(900))
    dataset = read({"sentences.ini": "[Play]\nplay ([the] $films){film}", "slots/films": films})
    assert len(dataset.values["film"]) == 1800


def test_what_rhasspy_lines_cannot_give_is_named_with_their_line(read):
    lines = ["[Go]", "go (:){domain:light}", "go (far", "go <nowhere>", "go $rooms{room}", "go x{y!mine}", "[Empty]"]
    assert noted(read({"sentences.ini": "\n".join(lines)})) == [
        ("fixed slots left out", 2),
        ("templates left out", 3),
        ("templates left out", 4),
        ("value lists left out", 5),
        ("converters left out", 6),
        ("intents without sentences left out", 7),
        ("slot types without values", 5),
    ]


@pytest.mark.parametrize(
    ("rules", "limit"),
    [
        (["r0 = x [<r1>]", "r1 = <r0>"], "recurse without limit"),
        ([f"r{n} = <r{n + 1}> <r{n + 1}>" for n in range(40)] + ["r40 = x"], "5,000 parts"),
        ([f"r{n} = <r{n + 1}>" for n in range(999)], "64 levels"),
        (["r0 = " + "(" * 999], "64 levels"),
        (["r0 = x" + "{a}" * 999], "64 levels"),
        (["r0 = " + "x:y" + "(a):b" * 3000], "5,000 parts"),
    ],
)
def test_a_grammar_past_the_limits_is_refused(read, rules, limit):
    with pytest.raises(DataError, match=limit):
        read({"sentences.ini": "\n".join(["[Go]", *rules, "go <r0>"])})


RHINO = """context:
  expressions:
    water:
      - "[@wet, soak] (the, my) $plant:what"
      - [rain, pour]
    wait:
      - for $pv.SingleDigitInteger:minutes at $pv.Percent:flow
      - "@missing"
  slots:
    plant: [roses]
  macros:
    wet: [water, give water to]
"""


def test_rhino_has_choices_in_square_brackets_and_options_in_round_ones(read):
    dataset = read({"garden.yml": RHINO})
    drawn = {
        text
        for seed in range(3)
        for text, intent in marked(read({"garden.yml": RHINO}, seed=seed).unsplit)
        if intent == "water"
    }
    assert drawn == {"rain", "pour"} | {
        f"{verb} {article}[roses](what)"
        for verb in ("water", "give water to", "soak")
        for article in ("", "the ", "my ")
    }
    assert all(len(example.text.split()[1]) == 1 for example in dataset.unsplit if example.intent == "wait")
    assert (dataset.kinds, dataset.values) == ({"flow": "percent", "minutes": "number"}, {"what": ["roses"]})
    assert topics(dataset) == {"templates left out"}
