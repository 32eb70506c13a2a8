import json
import zipfile

import pytest

from soda.data.reading import read_dataset
from tests.data.files import marked, noted, topics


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


def says(*texts):
    return [{"data": [{"text": text} for text in texts]}]


@pytest.mark.parametrize("folder", ["intents/", "bot/intents/", ""])
def test_an_agent_needs_no_agent_json(read, folder):
    dataset = read({f"{folder}a.json": {"name": "brew"}, f"{folder}a_usersays_de.json": says("Tee bitte")})
    assert (marked(dataset.unsplit), dataset.locale, dataset.notes) == ([("Tee bitte", "brew")], "de", [])


def test_one_downloaded_intent_is_read(read):
    assert marked(read({"a.json": {"name": "brew", "userSays": says("tea")}}).unsplit) == [("tea", "brew")]


def test_an_ignored_intent_and_a_part_without_text_are_left_out_and_named(read):
    dataset = read(
        {
            "intents/new.json": {"name": "new", "priority": 500000},
            "intents/new_usersays_en.json": says("brew ", None, "tea"),
            "intents/old.json": {"name": "old", "priority": -1},
            "intents/old_usersays_en.json": says("brew me a tea"),
        }
    )
    assert marked(dataset.unsplit) == [("brew tea", "new")]
    assert topics(dataset) == {"parts without text left out", "ignored intents left out"}


def phrases(*parts):
    return {"trainingPhrases": [{"parts": [dict(zip(("text", "parameterId"), each, strict=False)) for each in parts]}]}


CX = {
    "agent.json": {"defaultLanguageCode": "en"},
    "intents/speed_test/speed_test.json": {
        "displayName": "brew",
        "parameters": [{"id": "cups", "entityType": "@sys.number"}, {"id": "sort", "entityType": "@tea"}],
    },
    "intents/speed_test/trainingPhrases/en.json": phrases(("two", "cups"), (" of ",), ("sencha", "sort")),
    "intents/speed_test/trainingPhrases/de.json": phrases(("Grüntee", "sort")),
    "intents/Default Negative Intent/Default Negative Intent.json": {"isFallback": True},
    "intents/Default Negative Intent/trainingPhrases/en.json": phrases(("I hate tea",)),
    "intents/what%27s up/trainingPhrases/en.json": phrases(("hi",)),
    "intents/old/old.json": {"displayName": "old", "priority": -1},
    "intents/old/trainingPhrases/en.json": phrases(("boil",)),
    "entityTypes/tea/tea.json": {"displayName": "tea", "kind": "KIND_MAP"},
    "entityTypes/tea/entities/en.json": {"entities": [{"value": "green", "synonyms": ["green", "sencha"]}]},
    "entityTypes/tea/entities/de.json": {"entities": [{"value": "green", "synonyms": ["Grüntee"]}]},
    "entityTypes/code/code.json": {"displayName": "code", "kind": "KIND_REGEXP"},
    "flows/Start/Start.json": {"text": "no sentence"},
}


def test_a_cx_agent_is_the_same_as_a_folder_and_as_a_zip(read, tmp_path_factory):
    dataset = read(CX)
    assert marked(dataset.unsplit) == [
        ("I hate tea", "fallback"),
        ("[two](cups) of [sencha](sort)", "brew"),
        ("hi", "what's up"),
    ]
    assert (dataset.kinds, dataset.locale) == ({"cups": "number"}, "en")
    assert dataset.synonyms == {"sort": {"green": "green", "sencha": "green"}}
    assert topics(dataset) == {
        "other languages left out",
        "dialogue left out",
        "intents renamed",
        "ignored intents left out",
        "regexes left out",
    }
    packed = tmp_path_factory.mktemp("zip") / "agent.zip"
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in CX.items():
            archive.writestr(name, json.dumps(content))
    assert read_dataset([packed]).unsplit == dataset.unsplit


def test_the_locale_picks_another_of_an_agents_languages(read):
    dataset = read(CX, locale="de-DE")
    assert (marked(dataset.unsplit), dataset.locale) == ([("[Grüntee](sort)", "brew")], "de")
    assert "sencha" not in dataset.values["sort"]


@pytest.mark.parametrize("quote", ['"', ""])
def test_cx_csv_names_an_intent_and_its_language_on_the_first_row_only(read, quote):
    rows = [
        "Intent Display Name,Language,Phrase",
        f"brew_tea,en,{quote}brew (two)[@sys.number, cups] cups (hot){quote}",
        ",,put the kettle on",
        ",de,Tee bitte",
        ",,Wasser an",
        "stop_kettle,EN,switch the kettle off",
        ",,stop boiling",
    ]
    dataset = read({"a.csv": "\n".join(rows)})
    assert marked(dataset.unsplit) == [
        ("brew [two](cups) cups (hot)", "brew_tea"),
        ("put the kettle on", "brew_tea"),
        ("switch the kettle off", "stop_kettle"),
        ("stop boiling", "stop_kettle"),
    ]
    assert (dataset.kinds, noted(dataset)) == ({"cups": "number"}, [("other languages left out", 2)])
