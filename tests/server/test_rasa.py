"""Buttons' payloads and retrieval intents, as Rasa 3 answers them."""

from types import SimpleNamespace

import httpx
import pytest

import soda
from soda.server.rasa import rasa_answer


@pytest.fixture(scope="module")
def ask(guarded_url):
    with httpx.Client(base_url=guarded_url) as client:
        yield lambda text: client.post("/model/parse?token=sesame", json={"text": text}).raise_for_status().json()


@pytest.mark.parametrize(
    ("text", "intent", "confidence", "entities"),
    [
        ('/set_timer{"room": "hall"}', "set_timer", 1, [("room", "hall")]),
        (" /call ", "call", 1, []),
        ('/call@0.25{"contact": ["Al", "Bo"], "n": 2}', "call", 0.25, [("contact", "Al"), ("contact", "Bo"), ("n", 2)]),
        ("/call@7", "call", 1, []),
        ("/restart", "restart", 1, []),
        ("/call{contact: Al}", "call", 1, []),
        ('/call{"n": 1e999}', "call", 1, []),
        ('/call{"n": NaN}', "call", 1, []),
        ('/call{"n": "\\ud800"}', "call", 1, []),
        pytest.param('/call{"n": ' + "[" * 450 + "]" * 450 + "}", "call", 1, [], id="deep"),
    ],
)
def test_a_buttons_payload_gives_its_intent_and_entities(ask, text, intent, confidence, entities):
    answer = ask(text)
    assert [answer["intent"]] == answer["intent_ranking"] == [{"name": intent, "confidence": confidence}]
    assert [(each["entity"], each["value"]) for each in answer["entities"]] == entities
    assert all(text[each["start"] : each["end"]] == text[text.index("{") :] for each in answer["entities"])


def test_a_slash_before_anything_else_is_a_sentence(ask):
    answer = ask("/call Anna")
    assert (answer["intent"]["name"], answer["entities"][0]["value"]) == ("call", "Anna")
    assert len(answer["intent_ranking"]) > 1


def ranking_parser(rejected=False):
    ranked = {"smalltalk/ask_age": 0.5, "call": 0.2, "faq/price": 0.1, "smalltalk/ask_name": 0.05}
    ranking = tuple(soda.RankedIntent(*each) for each in ranked.items())
    parse = soda.Parse("hi", None if rejected else ranking[0].intent, 0.5, rejected, ranking, ())
    return SimpleNamespace(intents=tuple(ranked), threshold=0.6, parse=lambda text: parse)


def test_a_retrieval_intent_goes_by_its_base_name():
    answer = rasa_answer(ranking_parser(), "hi")
    whole = "smalltalk/ask_age"
    assert answer["intent"] == {"name": "smalltalk", "confidence": 0.5, "full_retrieval_intent_name": whole}
    assert [each["name"] for each in answer["intent_ranking"]] == ["smalltalk", "call", "faq"]
    selector = answer["response_selector"]
    assert selector["all_retrieval_intents"] == ["faq", "smalltalk"]
    response = {"intent_response_key": whole, "confidence": 0.5, "responses": None, "utter_action": f"utter_{whole}"}
    assert selector["default"]["response"] == selector["smalltalk"]["response"] == response
    assert [each["intent_response_key"] for each in selector["smalltalk"]["ranking"]] == [whole, "smalltalk/ask_name"]


def test_it_can_be_rejected_or_sent_by_a_button():
    assert rasa_answer(ranking_parser(rejected=True), "hi")["intent"] == {"name": "nlu_fallback", "confidence": 0.6}
    assert rasa_answer(ranking_parser(), "/faq/price")["intent"]["full_retrieval_intent_name"] == "faq/price"
    assert rasa_answer(ranking_parser(), "/faq")["intent"] == {"name": "faq", "confidence": 1}
