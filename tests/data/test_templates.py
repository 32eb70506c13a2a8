from collections import Counter

import pytest
import yaml
from hassil import Intents, recognize

import soda
from soda.errors import DataError
from tests.data.files import marked, noted

HOME = """language: en
intents:
  Switch:
    data:
    - sentences: ["<turn> (on;[the] {room} light[s])", "lights"]
  Dim:
    data:
    - sentences: ["dim {room:place} to {level}[ ]%", "{1..3:count} (up|down)"]
lists:
  room:
    values: [hall, {in: "(lounge|living room)", out: living_room}]
  level:
    range: {type: percentage, from: 0, to: 100, step: 10, words: false}
expansion_rules:
  turn: (turn|switch)
"""


def alexa(*samples, **slots):
    intent = {"name": "Play", "samples": samples, "slots": [{"name": n, "type": t} for n, t in slots.items()]}
    types = [{"name": "LIST", "values": [{"name": {"value": "rock", "synonyms": ["metal"]}}]}]
    return {"interactionModel": {"languageModel": {"intents": [intent], "types": types * ("LIST" in slots.values())}}}


def test_hassil_itself_recognizes_each_drawn_sentence_with_the_same_slots(read):
    intents = Intents.from_dict(yaml.safe_load(HOME))
    examples = read({"home.yaml": HOME}).unsplit
    assert len(set(examples)) > 50
    for example in set(examples):
        result = recognize(example.text, intents)
        assert result.intent.name == example.intent
        assert {name: entity.text.strip() for name, entity in result.entities.items()} == {
            span.name: example.text[span.start : span.end] for span in example.slots
        }


def test_lists_give_kinds_values_and_synonyms(read):
    dataset = read({"home.yaml": HOME})
    assert dataset.kinds == {"count": "number", "level": "percent"}
    assert dataset.values["place"] == ["hall", "lounge", "living room"]
    assert dataset.synonyms["room"] == {"lounge": "living_room", "living room": "living_room"}
    assert not dataset.notes


def test_templates_are_drawn_evenly_and_by_the_seed(read):
    first, again, other = (read({"home.yaml": HOME}, seed=seed).unsplit for seed in (1, 1, 2))
    assert first == again != other
    assert list(Counter(example.template for example in first).values()) == [30] * 4


def test_a_template_with_more_sentences_than_could_be_listed_is_drawn_from(read):
    text = f"intents: {{a: {{data: [{{sentences: ['{'(x|y|z) ' * 200}']}}]}}}}"
    assert len(set(read({"a.yaml": text}).unsplit)) == 30


def test_a_missing_rule_is_named(read):
    with pytest.raises(DataError, match=r"home\.yaml:5: There is no rule <turn>"):
        read({"home.yaml": HOME.replace("  turn:", "  other:")})


def test_languages_are_not_mixed(read):
    with pytest.raises(DataError, match=r"mix languages \(de, en\)"):
        read({"en.yaml": HOME, "de.yaml": HOME.replace("language: en", "language: de")})


def test_alexas_types_fill_its_samples(read):
    dataset = read({"en-US.json": alexa("play {genre} for {time}", genre="LIST", time="AMAZON.DURATION")})
    assert {text.split(" for ")[0] for text, _ in marked(dataset.unsplit)} == {
        "play [rock](genre)",
        "play [metal](genre=rock)",
    }
    assert len({example.text[example.slots[1].start :] for example in dataset.unsplit}) > 15
    assert (dataset.kinds, dataset.notes) == ({"time": "duration"}, [])


def test_the_cure_for_a_type_without_values_works(read):
    files = {"skill.json": alexa("play {artist}", artist="AMAZON.Artist")}
    dataset = read(files)
    (note,) = [note for note in dataset.notes if note.topic == "slot types without values"]
    assert all(len(example.slots) == 1 for example in dataset.unsplit)
    assert not dataset.values

    cured = read(files | {"values.yml": note.message.split("with: ")[1]})
    assert {example.text for example in cured.unsplit} == {"play first value", "play second value"}
    assert cured.values == {"artist": ["first value", "second value"]}
    assert [topic for topic, _ in noted(cured)] == ["built-in types that SoDA lacks"]


@pytest.mark.parametrize("locale", ["de-DE", "sv-SE"])
def test_built_in_types_are_drawn_in_the_skills_own_language(read, locale):
    dataset = read({f"{locale}.json": alexa("{n} mal {time}", n="AMAZON.NUMBER", time="AMAZON.DURATION")})
    drawn = [(span.name, each.text[span.start : span.end]) for each in dataset.unsplit for span in each.slots]
    assert len(set(drawn)) > 4
    assert all(soda.resolve(dataset.kinds[name], text, locale=locale) for name, text in drawn)
    assert noted(dataset) == []


def test_an_alexa_value_gives_its_id(read):
    skill = alexa("play {genre}", genre="LIST")
    skill["interactionModel"]["languageModel"]["types"][0]["values"][0]["id"] = "G_17"
    assert read({"skill.json": skill}).synonyms == {"genre": {"rock": "G_17", "metal": "G_17"}}


def test_home_assistant_takes_names_from_its_test_files(read):
    dataset = read(
        {
            "sentences/HassTurnOn/a.yaml": "language: de\ndata: [{sentences: ['starte {name}']}]",
            "tests/HassTurnOn/a.yaml": "entities: [{name: Leselampe}]\ntests: [{sentences: [starte Leselampe]}]",
        }
    )
    assert set(marked(dataset.splits["train"])) == {("starte [Leselampe](name)", "HassTurnOn")}


@pytest.mark.parametrize("fixed", ["inferred_domain: fan", "slots: {domain: fan}"])
def test_an_inferred_domain_is_a_fixed_slot(read, fixed):
    (note,) = read({"a.yaml": f"intents: {{On: {{data: [{{sentences: [start the fans], {fixed}}}]}}}}"}).notes
    assert note.topic == "fixed slots left out"
    assert "domain=fan" in note.message


def test_a_slot_takes_in_its_affixes_and_keeps_its_value(read):
    rooms = [f"tila{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]
    values = ["sauna", {"in": "tupa", "out": "living_room"}, *rooms]
    document = {
        "intents": {"On": {"data": [{"sentences": ["valot {area}ssa"]}]}},
        "lists": {"area": {"values": values}},
    }
    dataset = read({"a.yaml": yaml.dump(document)})
    assert all((example.slots[0].start, example.slots[0].end) == (6, len(example.text)) for example in dataset.unsplit)
    assert dataset.synonyms["area"] == {"tupa": "living_room", "tupassa": "living_room"} | {
        f"{room}ssa": room for room in ("sauna", *rooms)
    }
    assert not dataset.notes
