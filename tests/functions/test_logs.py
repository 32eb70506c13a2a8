"""Logs of calls as data."""

import json

import pytest

from soda.data.reading import read_dataset
from tests.functions.scripted import function

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
BOOK = function("book", city=TEXT, guests=WHOLE)
ASKED, ARGUMENTS = "a table for five in new york", {"city": "New York", "guests": 5}
CALL = {"name": "book", "arguments": json.dumps(ARGUMENTS)}
PLAIN_CALL = {"name": "book", "arguments": ARGUMENTS}
USER = {"role": "user", "content": ASKED}
FORMS = {
    "OpenAI": {
        "messages": [
            {"role": "system", "content": "Help."},
            USER,
            {"role": "assistant", "content": None, "tool_calls": [{"type": "function", "function": CALL}]},
            {"role": "tool", "content": "ok"},
            {"role": "assistant", "content": "Done. Anything else?"},
        ],
        "tools": [{"type": "function", "function": BOOK}],
    },
    "OpenAI's older form": {"messages": [USER, {"role": "assistant", "function_call": CALL}], "functions": [BOOK]},
    "OpenAI responses": {"input": [USER, {"type": "function_call", **CALL}]},
    "Anthropic": {
        "messages": [
            {"role": "user", "content": [{"type": "text", "text": ASKED}]},
            {"role": "assistant", "content": [{"type": "tool_use", "name": "book", "input": ARGUMENTS}]},
            {"role": "user", "content": [{"type": "tool_result", "content": "ok"}]},
        ]
    },
    "Gemini": {
        "contents": [
            {"role": "user", "parts": [{"text": ASKED}]},
            {"role": "model", "parts": [{"functionCall": {"name": "book", "args": ARGUMENTS}}]},
        ]
    },
    "Hermes": [
        USER,
        {"role": "assistant", "content": f"On it.\n<tool_call>\n{json.dumps(PLAIN_CALL)}\n</tool_call>"},
        {"role": "user", "content": "<tool_response>full</tool_response>"},
        {"role": "assistant", "content": "I cannot."},
    ],
    "one chat": [USER, {"role": "assistant", "tool_calls": [{"function": CALL}]}],
    "query and answers": {
        "query": ASKED,
        "answers": json.dumps([{"name": "book", "arguments": ARGUMENTS}]),
        "tools": json.dumps([{"name": "book", "parameters": {"city": {"type": "str"}, "guests": {"type": "int"}}}]),
    },
}


def read(tmp_path, rows, *functions):
    (tmp_path / "log.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    if functions:
        (tmp_path / "tools.json").write_text(json.dumps(functions))
    return read_dataset([tmp_path])


def query(text, name="f", **arguments):
    return {"query": text, "answers": [{"name": name, "arguments": arguments}]}


def chat(*texts):
    return [{"role": ("user", "assistant")[turn % 2], "content": text} for turn, text in enumerate(texts)]


def marks(example):
    return [(example.text[span.start : span.end], span.label) for span in example.slots]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_log_gives_the_same_sentence(form, count, tmp_path):
    dataset = read(tmp_path, [FORMS[form]] * count)
    found = [(example.intent, marks(example)) for example in dataset.everything()]
    assert found == [("book", [("five", "guests"), ("new york", "city")])] * count
    assert (dataset.kinds, dataset.notes) == ({"guests": "number"}, [])


@pytest.mark.parametrize(
    ("schema", "text", "value", "words"),
    [
        (WHOLE, "make it twenty five, not five thousand", 25, ["twenty five"]),
        (WHOLE, "from twenty five down to five", 5, ["five"]),
        ({"type": "number"}, "pay $1,250.50 now", 1250.5, ["1,250.50"]),
        (WHOLE | {"description": "In seconds"}, "a timer for an hour and a half", 5400, ["hour and a half"]),
        (WHOLE | {"description": "In minutes"}, "a timer for ten", 10, ["ten"]),
        (TEXT, "ring jean-luc o'neil!", "Jean Luc O'Neil", ["jean-luc o'neil"]),
        (TEXT, "play hip hop", "Hip-Hop", ["hip hop"]),
        (TEXT, "room five please", "5", ["five"]),
        (TEXT, "wake me at half past seven", "07:30", ["half past seven"]),
        (TEXT, "book it for March 3rd", "2027-03-03", ["March 3rd"]),
        (TEXT, "see me on Friday", "2027-03-05", ["Friday"]),
        (TEXT, "remind me tomorrow at 5 pm", "2027-03-03T17:00:00Z", ["tomorrow at 5 pm"]),
        ({"enum": ["living_room"]}, "the Living Room", "living_room", ["Living Room"]),
        ({"type": "array", "items": TEXT}, "add salt and olive oil", ["olive oil", "salt"], ["salt", "olive oil"]),
    ],
)
def test_an_argument_is_found_however_it_was_said(schema, text, value, words, tmp_path):
    (example,) = read(tmp_path, [query(text, x=value)], function(x=schema)).everything()
    assert marks(example) == [(each, "x") for each in words]


def test_a_long_argument_is_found_whole(tmp_path):
    body = " ".join(["so very long"] * 300)
    (example,) = read(tmp_path, [query(f"write {body} to me", x=body)]).everything()
    assert marks(example) == [(body, "x")]


def test_an_implied_value_hangs_on_the_word_that_tells_it(tmp_path):
    said = {"mute it": False, "turn it up": True, "mute the tv": False, "turn the tv off": False, "turn it off": False}
    said |= {"bring the tv up": True}
    dataset = read(tmp_path, [query(text, on=on) for text, on in said.items()], function(on={"type": "boolean"}))
    assert [marks(example)[0] for example in dataset.everything()] == [
        (word, f"on:{str(on).lower()}")
        for word, on in zip(["mute", "up", "mute", "off", "off", "up"], said.values(), strict=True)
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (query("a table in the big apple", "book", city="New York"), "city='New York' is not in it"),
        (query("2 of us at 2", "book", guests=2), "guests=2 could be more than one thing"),
        (query("a table outside", "book", area="outside"), "no parameter 'area'"),
        ({"messages": [{"role": "me", "content": "hi", "tool_calls": [CALL]}]}, "no text with the role 'user'"),
        (query("word " * 5000, "book"), "16 KiB"),
        ({"query": "both", "answers": [{"name": "book"}] * 2}, "has 2 calls"),
        ({"query": "cut", "answers": [{"name": "book", "arguments": '{"city": "Ro'}]}, "not valid JSON"),
    ],
)
def test_what_cannot_be_found_is_reported_and_not_guessed(row, message, tmp_path):
    dataset = read(tmp_path, [FORMS["OpenAI"], row], BOOK)
    assert [example.text for example in dataset.everything()] == [ASKED]
    (note,) = dataset.notes
    assert message in str(note)
    assert "log.jsonl:2" in str(note)


@pytest.mark.parametrize("question", ["Where?", "Please tell me where."])
def test_only_a_turn_that_was_plainly_declined_shows_what_to_reject(question, tmp_path):
    answered = [*chat("book a table", question, ASKED), {"role": "assistant", "tool_calls": [CALL]}]
    rows = [{"messages": chat("sing", "I cannot.")}, {"messages": answered}, {"query": "dance", "answers": []}]
    dataset = read(tmp_path, rows, BOOK)
    assert [(each.text, each.intent) for each in dataset.everything()] == [
        ("sing", "out_of_scope"),
        ("dance", "out_of_scope"),
    ]
    assert [note.topic for note in dataset.notes].count("turns of a log taken as sentences to reject") == 2


@pytest.mark.parametrize(
    "answer",
    [
        "Please tell me how many.",
        "Done.",
        "I can't do that without a city.",
        "I cannot reach the restaurant right now.",
        "I can't. Try book instead.",
        "I can't wait! <start_function_call>call:reserve{}<end_function_call>",
        "<tool_call><function=reserve></function></tool_call>",
        '<tool_call>{"name": "book", "argu',
        "[reserve(guests=2)]",
    ],
)
def test_an_answer_that_is_no_plain_refusal_is_reported(answer, tmp_path):
    dataset = read(tmp_path, [FORMS["OpenAI"], {"messages": chat("a table", answer)}], BOOK)
    assert [example.text for example in dataset.everything()] == [ASKED]
    (note,) = dataset.notes
    assert (note.topic, "log.jsonl:2" in str(note)) == ("turns of a log left out", True)


@pytest.mark.parametrize("plain", ["book a table in Paris", "book a table in Paris please"])
def test_an_optional_false_that_no_word_implies_was_not_said(plain, tmp_path):
    rows = [query(plain, city="Paris", outdoor=False), query("book a table outside in Rome", city="Rome", outdoor=True)]
    dataset = read(tmp_path, rows * 2, function(city=TEXT, outdoor={"type": "boolean"}))
    expected = [[("Paris", "city")], [("outside", "outdoor:true"), ("Rome", "city")]]
    assert list(map(marks, dataset.everything())) == expected * 2
    assert {note.topic for note in dataset.notes} == {"optional booleans taken as not said"}


@pytest.mark.parametrize(
    ("declared", "said", "kept"),
    [
        (function(x={"type": "boolean"}, required=["x"]), {"a table": False, "a table outside": True}, 1),
        (function(x={"type": "boolean", "default": True}), {"a table": False, "a table outside": True}, 1),
        (function(x={"enum": ["heat", "cool"]}), {"it is freezing": "heat", "so very warm": "cool"}, 0),
        (function(x={"type": "boolean"}), {"a table outside": True, "a seat in the garden": True}, 0),
    ],
)
def test_a_value_that_no_word_surely_implies_is_reported(declared, said, kept, tmp_path):
    dataset = read(tmp_path, [query(text, x=value) for text, value in said.items()], declared)
    assert len(dataset.everything()) == kept
    assert sum("surely implies" in note.message for note in dataset.notes) == len(said) - kept
