"""Snips, whose slots have types."""

from tests.data.files import marked, noted

SNIPS = """type: intent
name: go
slots:
- {name: to, entity: city}
- {name: stay, entity: snips/duration}
utterances:
- to [to](the big apple) for [stay](two days) at [heat:snips/temperature](20 degrees) to [song:snips/musicTrack](help)
- from [from:city] at [when:snips/time](noon)
---
type: entity
name: city
values:
- [new_york, the big apple]
- no
"""


def test_snips_types_give_kinds_values_and_synonyms_to_their_slots(read):
    dataset = read({"a.yml": SNIPS})
    assert dataset.kinds == {"stay": "duration", "heat": "quantity", "when": "time"}
    assert dataset.values == {"from": ["the big apple", "no"], "to": ["the big apple", "no"]}
    assert dataset.synonyms["to"] == {"the big apple": "new_york"}
    assert noted(dataset) == [("built-in types that SoDA lacks", 7)]
    assert "snips/musicTrack" in dataset.notes[0].message


def test_a_snips_slot_without_text_takes_its_entitys_values(read):
    assert {text for text, _ in marked(read({"a.yml": SNIPS}).unsplit[1:])} == {
        "from [the big apple](from=new_york) at [noon](when)",
        "from [no](from) at [noon](when)",
    }


def test_a_slot_of_two_kinds_gets_neither(read):
    dataset = read({"a.yml": "type: intent\nname: a\nutterances:\n- at [x:snips/time](6)\n- on [x:snips/date](Monday)"})
    assert (dataset.kinds, noted(dataset)) == ({}, [("slots with two types", 4)])
