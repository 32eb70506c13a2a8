"""A model of declared functions whose network is the test: the core decodes the labels that a marked sentence gives."""

import re
from array import array
from datetime import datetime

from soda.core import _native
from soda.data.reading.given import read_given
from soda.data.tags import Labels
from soda.runtime.manifest import Manifest, Transitions
from soda.runtime.parser import Parser

NOW = datetime(2026, 3, 11, 14, 20, 5)
_MARK = re.compile(r"\[(.*?)\]\((.*?)\)")


def function(name="f", required=(), **properties):
    return {"name": name, "parameters": {"type": "object", "properties": properties, "required": list(required)}}


def row(marked, intent="f"):
    """In "[mute](on:false) it", `false` is the role."""
    text, slots, done = "", [], 0
    for mark in _MARK.finditer(marked):
        text += marked[done : mark.start()]
        name, _, role = mark[2].partition(":")
        slots.append({"name": name, "role": role, "start": len(text), "end": len(text) + len(mark[1])})
        text, done = text + mark[1], mark.end()
    return {"text": text + marked[done:], "intent": intent, "slots": slots}


class Scripted:
    """It labels each of `rows` as it is, and any other text as having no slots."""

    def __init__(self, functions, rows, **settings):
        dataset = read_given([*functions, *rows])
        self.examples = {example.text: example for example in dataset.everything()}
        self.labels = Labels.of(dataset.everything(), dataset.kinds, settings.get("prefer"), dataset.functions)
        slots = len(self.labels.slots)
        transitions = Transitions(bytes(4 * (slots + 2) + 2 * slots), 1.0)
        self.file = Manifest(self.labels, transitions, synonyms=dataset.synonyms).to_file()
        self.parser = Parser(self.file, lambda _: self)

    def scores(self, texts):
        for text in texts:
            tagged = self.labels.tag(self.examples[text]) if text in self.examples else None
            tags = tagged.tags if tagged else [0] * len(_native.tokenize(text))
            tag_scores = [40.0 * (tag == each) for tag in tags for each in range(self.labels.tag_count)]
            intents = [40.0 * bool(tagged and tagged.intent == each) for each in range(len(self.labels.intents))]
            yield array("f", tag_scores).tobytes(), array("f", intents).tobytes()


def call_of(marked, *functions, **options):
    sentence = row(marked)
    return Scripted(functions, [sentence]).parser.parse(sentence["text"], now=NOW, **options).call
