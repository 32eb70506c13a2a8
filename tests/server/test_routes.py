import json
import os
import socket
from datetime import datetime
from urllib.parse import urlsplit

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import soda
from soda.server.limits import LARGEST_BATCH, LARGEST_BODY
from tests.commands import run_soda

LIGHTS = "turn off the kitchen lights"


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url) as client:
        yield client


def alone(model, text, **options):
    return json.loads(json.dumps(soda.load(model).parse(text, **options).to_dict()))


def test_it_listens_on_loopback_and_is_healthy(url, client):
    assert urlsplit(url).hostname == "127.0.0.1"
    assert client.get("/health").json() == {"status": "ok"}


@pytest.mark.parametrize("text", [LIGHTS, "", "🙂 dim the Küche lamp\0"])
def test_a_sentence_gets_the_parse_of_the_first_model(client, text):
    assert client.post("/parse", json={"text": text}).json() == alone("sample", text)


@pytest.mark.parametrize("texts", [[], ["play jazz", "", "weather in Oslo"]])
def test_a_list_is_a_batch_and_model_picks_the_model(client, teacher, texts):
    answer = client.post("/parse", json={"text": texts, "model": "teacher"}).json()
    assert answer == [alone(teacher, text) for text in texts]


def test_the_parsers_options_are_passed_on(client):
    parser = soda.load("sample")
    day = next(slot.name for slot in parser.slots if slot.kind == "date")
    options = {"intents": list(parser.intents[:2]), "expect": day, "threshold": 1}
    answer = client.post("/parse", json={"text": "tomorrow", "now": "2031-05-06T07:08:09", **options}).json()
    assert answer == alone("sample", "tomorrow", now=datetime(2031, 5, 6, 7, 8, 9), **options)
    assert answer != alone("sample", "tomorrow")


def test_prefer_is_passed_on(client):
    body = {"text": "what's the weather on Monday", "now": "2026-03-11T14:20:05", "prefer": "past"}
    assert client.post("/parse", json=body).json()["slots"][0]["resolved"]["value"] == "2026-03-09"


def test_json_is_taken_without_its_content_type_and_with_a_byte_order_mark(client):
    assert client.post("/parse", content=json.dumps({"text": LIGHTS}).encode("utf-8-sig")).json()["text"] == LIGHTS


def test_rasas_route_answers_in_rasas_shape(client, teacher):
    answer = client.post("/model/parse?model=teacher", json={"text": "weather in Oslo", "message_id": "7"}).json()
    parse = soda.load(teacher).parse("weather in Oslo")
    place = {"entity": "city", "start": 11, "end": 15, "value": "Oslo"}
    assert answer == {
        "text": "weather in Oslo",
        "intent": {"name": "weather", "confidence": parse.confidence},
        "intent_ranking": [{"name": each.intent, "confidence": each.confidence} for each in parse.ranking],
        "entities": [place | {"confidence_entity": parse.slots[0].confidence, "extractor": "SoDA"}],
        "text_tokens": [[0, 7], [8, 10], [11, 15]],
    }


def test_rasas_route_tells_rejection_and_emptiness_as_rasa_does(client):
    parser = soda.load("sample")
    unrelated = next(text for text in ("asdf qwer", "who wrote hamlet", "zebra") if parser.parse(text).rejected)
    assert client.post("/model/parse", json={"text": unrelated}).json()["intent"]["name"] == "nlu_fallback"
    assert client.post("/model/parse", json={"text": ""}).json()["intent"] == {"name": None, "confidence": 0}


def test_openapi_describes_the_routes_and_the_parse(client):
    described = client.get("/openapi.json").json()
    assert described["paths"].keys() == {"/parse", "/model/parse", "/models", "/health"}
    assert described["components"]["schemas"]["Parse"]["properties"].keys() == alone("sample", LIGHTS).keys()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        pytest.param(b"", 400, "must be JSON", id="empty"),
        pytest.param(b'{"text": "\xff"}', 400, "must be JSON in UTF-8", id="not UTF-8"),
        pytest.param(b'{"text": "\\ud800"}', 400, "must be JSON", id="lone surrogate"),
        pytest.param(b"[" * 100_000, 400, "must be JSON", id="deep"),
        pytest.param(b" " * (LARGEST_BODY + 1), 413, "1,048,576 bytes", id="large"),
        (["a"], 400, "like {"),
        ({}, 422, "text: Field required"),
        ({"text": 7}, 422, "or a list of strings"),
        ({"text": ["a", None]}, 422, "or a list of strings"),
        ({"text": "a", "modle": "b"}, 422, "no field 'modle'"),
        ({"text": "a", "model": "b"}, 404, "There are: sample, teacher"),
        ({"text": "a", "intents": ["b"]}, 422, "no intent 'b'"),
        ({"text": "a", "expect": "b"}, 422, "no slot 'b'"),
        pytest.param({"text": "a", "intents": [1] * 300_000}, 422, "intents: Input should be", id="many numbers"),
        pytest.param({"text": "a"} | dict.fromkeys(range(70_000), 0), 422, "no field '0'", id="many fields"),
        pytest.param({"text": "a", "expect": "b" * 500_000}, 422, "at most 512", id="long slot"),
        pytest.param({"text": "a", "intents": ["b" * 500_000]}, 422, "at most 512", id="long intent"),
        pytest.param({"text": "a", "model": "b" * 500_000}, 404, "no model 'bbb", id="long model"),
        ({"text": "a", "threshold": float("nan")}, 422, "between 0 and 1"),
        ({"text": "a", "now": "soon"}, 422, "now: "),
        ({"text": ["a"] * (LARGEST_BATCH + 1)}, 413, "256 sentences"),
        ({"text": ["a", "a " * 1025]}, 422, "text[1]: "),
        ({"text": "to " * 47, "model": "teacher"}, 422, "47 wordpieces"),
    ],
)
def test_a_bad_request_is_told_its_cause(client, body, status, cause):
    response = client.post("/parse", content=body if isinstance(body, bytes) else json.dumps(body))
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert len(response.content) < 1000


def test_a_body_of_unstated_length_has_the_same_limit(client):
    assert client.post("/parse", content=iter([b" " * 65536] * 17)).status_code == 413


VALUES = st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=4)
FIELDS = dict.fromkeys(["intents", "expect", "threshold"], VALUES) | {
    "model": st.just("teacher"),
    "now": st.datetimes().map(datetime.isoformat),
}


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.fixed_dictionaries({"text": st.text() | VALUES}, optional=FIELDS), st.sampled_from(["/parse", "/model/parse"])
)
def test_no_body_is_the_servers_fault(client, body, route):
    assert client.post(route, content=json.dumps(body)).status_code in (200, 400, 422)


def test_a_client_that_leaves_halfway_does_no_harm(url, client):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as connection:
        connection.sendall(b'POST /parse HTTP/1.1\r\nHost: here\r\nContent-Length: 99\r\n\r\n{"text": "my secret')
    assert client.post("/parse", json={"text": LIGHTS}).status_code == 200


@pytest.mark.parametrize("route", ["/parse", "/model/parse", "/page/parses", "/models"])
def test_the_token_guards_every_route_that_tells_of_a_model(guarded_url, route):
    def status(**headers):
        method = "GET" if route == "/models" else "POST"
        return httpx.request(method, guarded_url + route, json={"text": LIGHTS}, headers=headers).status_code

    wrong = ["Bearer", "Bearer sesam", "Bearer sésame".encode(), "Basic sesame"]
    assert {status(), *(status(Authorization=each) for each in wrong)} == {401}
    assert status(Authorization="Bearer sesame") == 200


def test_only_rasas_route_takes_the_token_in_its_address(guarded_url):
    routes = ["/model/parse?token=sesame", "/model/parse?token=other", "/parse?token=sesame"]
    assert [httpx.post(guarded_url + route, json={"text": ""}).status_code for route in routes] == [200, 401, 401]
    assert httpx.get(f"{guarded_url}/health").status_code == 200


def test_an_empty_token_does_not_open_the_server():
    errors = run_soda("serve", "sample", "--port=0", fails=True, env=os.environ | {"SODA_TOKEN": ""}, timeout=60).stderr
    assert "SODA_TOKEN must be" in errors


def test_a_port_in_use_is_explained(url):
    errors = run_soda("serve", "sample", "--port", urlsplit(url).port, fails=True, timeout=60).stderr
    assert "Pick another with --host or --port" in errors
