"""Snips and Dialogflow, whose slots have types."""

import pytest

from soda.errors import DataError
from tests.data.files import marked, noted

SNIPS = """type: intent
name: go
slots:
- {name: to, entity: city}
- {name: stay, entity: snips/duration}
utterances:
- to [to](the big apple) for [stay](two days) at [heat:snips/temperature](20 degrees)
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
    assert dataset.kinds == {"stay": "duration", "when": "time"}
    assert dataset.values == {"from": ["the big apple", "no"], "to": ["the big apple", "no"]}
    assert dataset.synonyms["to"] == {"the big apple": "new_york"}
    assert noted(dataset) == [("built-in types that SoDA lacks", 7)]
    assert "snips/temperature" in dataset.notes[0].message


def test_a_snips_slot_without_text_takes_its_entitys_values(read):
    assert {text for text, _ in marked(read({"a.yml": SNIPS}).unsplit[1:])} == {
        "from [the big apple](from=new_york) at [noon](when)",
        "from [no](from) at [noon](when)",
    }


def test_a_slot_of_two_kinds_gets_neither(read):
    dataset = read({"a.yml": "type: intent\nname: a\nutterances:\n- at [x:snips/time](6)\n- on [x:snips/date](Monday)"})
    assert (dataset.kinds, noted(dataset)) == ({}, [("slots with two types", 4)])


def test_a_dialogflow_agent_is_read_in_its_own_language(read):
    def phrase(*chunks):
        return {"data": [dict(zip(("text", "meta", "alias"), chunk, strict=False)) for chunk in chunks]}

    dataset = read(
        {
            "agent.json": {"language": "pt-BR"},
            "intents/a_b.json": {"name": "a/b"},
            "intents/a_b_usersays_pt-br.json": [
                phrase(("já ", "@sys.ignore"), ("3", "@sys.number", "n"), (" ",), ("maçãs", "@fruit", "f")),
                phrase(("@fruit:f",)) | {"isTemplate": True},
            ],
            "intents/a_b_usersays_en.json": [phrase(("apples",))],
            "intents/speed_test.json": {"name": "Oops", "fallbackIntent": True, "userSays": [phrase(("o quê",))]},
            "entities/fruit.json": {"name": "fruit"},
            "entities/fruit_entries_pt-br.json": [{"value": "maçã", "synonyms": ["maçãs"]}, {"value": "@a:a b"}],
        }
    )
    assert marked(dataset.unsplit) == [("já [3](n) [maçãs](f)", "a/b"), ("o quê", "fallback")]
    assert (dataset.kinds, dataset.values) == ({"n": "number"}, {"f": ["maçã", "maçãs"]})
    assert {note.topic for note in dataset.notes} == {
        "other languages left out",
        "template phrases left out",
        "intents renamed",
        "composite entries left out",
    }


def test_a_dialogflow_cx_agent_is_told_apart(read):
    with pytest.raises(DataError, match="CX"):
        read({"agent.json": {"defaultLanguageCode": "en"}, "intents/a/a.json": {}})
