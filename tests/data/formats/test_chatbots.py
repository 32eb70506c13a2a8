"""intents.json and nlp.js."""

import pytest

from soda.errors import DataError
from tests.data.files import lines, marked, noted, sentences, topics

GREET, BYE = {"tag": "greet", "patterns": ["hi", "hey "]}, {"tag": "bye", "patterns": ["bye"], "responses": "Bye."}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", {"intents": [GREET, BYE]}),
        ("a.json", {"version": 2, "ourIntents": [GREET, {}, BYE]}),
        ("a.json", [GREET, BYE]),
        ("a.jsonl", lines(GREET, BYE)),
        ("a.json", {"intents": [{"Tag": ["greet"], "Patterns": ["hi", ["hey"]]}, {"tag": "bye", "pattern": "bye"}]}),
        ("a.json", {"intents": [{"intent": "greet", "text": ["hi", "hey"]}, {"intent": "bye", "text": ["bye"]}]}),
        ("a.json", [{"intent": "greet", "text": ["hi", "hey"]}, {"intent": "bye", "text": ["bye"]}]),
        ("a.json", {"intents": {"greet": {"utterances": ["hi", "hey"]}, "bye": {"utterances": ["bye"]}}}),
        ("a.json", {"greet": {"patterns": ["hi", "hey"]}, "bye": {"patterns": ["bye"]}}),
        ("intents.json", {"greet": ["hi", "hey"], "bye": ["bye"]}),
        ("a.yml", "intents:\n- {tag: greet, patterns: [hi, hey]}\n- {tag: bye, patterns: [bye]}\n"),
    ],
)
def test_every_usual_shape_of_intents_json_gives_the_same_sentences(read, name, content):
    dataset = read({name: content})
    assert (marked(dataset.unsplit), dataset.notes) == ([("hi", "greet"), ("hey", "greet"), ("bye", "bye")], [])


def test_what_intents_json_cannot_teach_is_named(read):
    entries = [
        {"tag": "noanswer", "patterns": []},
        {"tag": "blank", "patterns": [""]},
        {"patterns": ["lost"]},
        {"tag": "yes", "patterns": ["call {name}"], "context_filter": "asked"},
    ]
    dataset = read({"a.json": {"intents": entries}})
    assert sentences(dataset) == {"call {name}"}
    assert topics(dataset) == {
        "intents without sentences left out",
        "empty sentences left out",
        "rows without a label left out",
        "contexts left out",
        "marks read as plain text",
    }


def test_a_key_that_stands_twice_is_an_error_only_if_it_is_read(read):
    text = '{"intents": [\n{"tag": "a", "responses": ["x"],\n"responses": ["y"],\n"patterns": ["hi", ""]}]}'
    assert noted(read({"a.json": text})) == [("empty sentences left out", 4)]
    with pytest.raises(DataError, match=r"a\.json:2: The key 'patterns' stands twice"):
        read({"a.json": text.replace("responses", "patterns")})


def test_nlpjs_fills_entities_from_their_options_and_keeps_its_tests_apart(read):
    corpus = {
        "locale": "en-GB",
        "data": [
            {"intent": "where", "utterances": ["is @hero_0 with %hero%?", "mail me@home.org"], "tests": ["find him"]},
            {"intent": "count", "utterances": ["take @number"]},
        ],
        "entities": {"hero": {"options": {"spiderman": ["spidey"]}}, "code": "/[0-9]+/"},
    }
    dataset = read({"corpus.json": corpus})
    assert {text for text, intent in marked(dataset.splits["train"]) if intent == "where"} == {
        "is [spidey](hero=spiderman) with [spidey](hero=spiderman)?",
        "mail me@home.org",
    }
    assert marked(dataset.splits["test"]) == [("find him", "where")]
    assert (dataset.kinds, dataset.locale, topics(dataset)) == ({"number": "number"}, "en-GB", {"regexes left out"})


def test_nlpjs_domains_share_the_corpus_entities(read):
    domain = {"name": "shop", "locale": "de", "data": [{"intent": "open", "utterances": ["ist der Laden offen"]}]}
    dataset = read({"a.json": {"domains": [domain], "entities": {"place": {"options": {"shop": ["laden"]}}}}})
    assert (sentences(dataset), dataset.synonyms) == ({"ist der [Laden](place) offen"}, {"place": {"laden": "shop"}})
