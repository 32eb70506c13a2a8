"""Small files of every format that say the same thing, and ways to look at what was read."""

import json

FLIGHT = [("fly to [New York](city) now", "book"), ("hello, you", "greet")]
_CHUNKS = [{"text": "fly to "}, {"text": "New York", "entity": "city"}, {"text": " now"}]
_FLY, _HELLO = "fly to New York now", "hello, you"


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _task(text, intent, *regions):
    results = [{"type": "labels", "from_name": "ner", "to_name": "text", "value": each} for each in regions]
    results.append({"type": "choices", "from_name": "intent", "to_name": "text", "value": {"choices": [intent]}})
    return {"id": 1, "data": {"text": text}, "annotations": [{"result": results, "was_cancelled": False}]}


_REGION = {"start": 7, "end": 15, "text": "New York", "labels": ["city"]}
FORMATS = {
    "own.jsonl": lines(
        {"text": _FLY, "intent": "book", "slots": [{"name": "city", "start": 7, "end": 15}]},
        {"text": _HELLO, "intent": "greet"},
    ),
    "massive.jsonl": lines(
        {"utt": _FLY, "annot_utt": "fly to [city : New York] now", "intent": "book"},
        {"utt": _HELLO, "annot_utt": _HELLO, "intent": "greet"},
    ),
    "doccano.jsonl": lines(
        {"text": _FLY, "cats": ["book"], "entities": [[7, 16, "city"]]},
        {"text": _HELLO, "cats": ["greet"], "entities": []},
    ),
    "studio.json": json.dumps([_task(_FLY, "book", _REGION), _task(_HELLO, "greet")], indent=1),
    "studio_min.json": json.dumps(
        [
            {"text": _FLY, "annotation_id": 1, "intent": "book", "ner": [_REGION]},
            {"text": _HELLO, "annotation_id": 2, "intent": "greet"},
        ]
    ),
    "rasa.yml": (
        "nlu:\n- intent: book\n  examples: |\n    - fly to [New York](city) now\n"
        "- intent: greet\n  examples: |\n    - hello, you\n"
    ),
    "rasa.md": '## intent:book\n- fly to [New York]{"entity": "city"} now <!--\n-->\n## intent: greet\n* hello, you\n',
    "rasa.json": json.dumps(
        {
            "rasa_nlu_data": {
                "common_examples": [
                    {"text": _FLY, "intent": "book", "entities": [{"entity": "city", "start": 7, "end": 15}]},
                    {"text": _HELLO, "intent": "greet"},
                ]
            }
        },
        indent=1,
    ),
    "snips.yml": (
        "type: intent\nname: book\nutterances:\n- fly to [city:place](New York) now\n"
        "---\ntype: intent\nname: greet\nutterances:\n- hello, you\n"
    ),
    "snips.json": json.dumps(
        {
            "intents": {
                "book": {"utterances": [{"data": _CHUNKS}]},
                "greet": {"utterances": [{"data": [{"text": _HELLO}]}]},
            }
        },
        indent=1,
    ),
    "snips_2017.json": json.dumps({"book": [{"data": _CHUNKS}], "greet": [{"data": [{"text": _HELLO}]}]}),
    "intents.json": json.dumps(
        {"intents": [{"tag": "book", "patterns": [FLIGHT[0][0]]}, {"tag": "greet", "patterns": [_HELLO]}]}, indent=1
    ),
    "luis.json": json.dumps(
        {
            "luis_schema_version": "7.0.0",
            "entities": [{"name": "city", "children": []}],
            "utterances": [
                {"text": _FLY, "intent": "book", "entities": [{"entity": "city", "startPos": 7, "endPos": 14}]},
                {"text": _HELLO, "intent": "greet", "entities": []},
            ],
        },
        indent=1,
    ),
    "clu.json": json.dumps(
        {
            "assets": {
                "utterances": [
                    {"text": _FLY, "intent": "book", "entities": [{"category": "city", "offset": 7, "length": 8}]},
                    {"text": _HELLO, "intent": "greet"},
                ]
            }
        },
        indent=1,
    ),
    "nlpjs.json": json.dumps(
        {
            "data": [{"intent": "book", "utterances": [_FLY]}, {"intent": "greet", "utterances": [_HELLO]}],
            "entities": {"city": {"options": {"New York": ["New York"]}}},
        },
        indent=1,
    ),
    "cx.csv": (
        'Intent Display Name,Language,Phrase\nbook,en,"fly to (New York)[@place, city] now"\ngreet,en,"hello, you"\n'
    ),
    "words.conll": (
        "# intent = book\nfly O\nto O\nNew B-city\nYork I-city\nnow O\n\n"
        "# text = hello, you\n# intent = greet\nhello O\n, O\nyou O\n"
    ),
    "sheet.csv": 'text,intent\nfly to [New York](city) now,book\n"hello, you",greet\n',
    "sheet.tsv": f"id\tutterance\tslot_labels\tintent\n1\t{_FLY}\tO O B-city I-city O\tbook\n2\t{_HELLO}\tO O\tgreet\n",
}


def marked(examples):
    """Each example as its text with marks, and its intent."""
    shown = []
    for example in examples:
        text = example.text
        for span in reversed(example.slots):
            value = "" if span.value is None else f"={span.value}"
            text = f"{text[: span.start]}[{text[span.start : span.end]}]({span.label}{value}){text[span.end :]}"
        shown.append((text, example.intent))
    return shown


def topics(dataset):
    return {note.topic for note in dataset.notes}


def sentences(dataset):
    """The different ones, with marks."""
    return {text for text, _ in marked(dataset.everything())}


def noted(dataset):
    return [(note.topic, note.origin.line) for note in dataset.notes]
