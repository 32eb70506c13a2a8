"""The JSON training data of Rasa NLU and Rasa 1."""

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.json_lines import note_other_fields
from soda.data.reading.formats.rasa.sections import read_lookup_file, read_section
from soda.data.reading.marks import rasa_span
from soda.data.reading.source import Opener

_EXAMPLES = ("common_examples", "intent_examples", "entity_examples")


def recognizes(document: Node) -> bool:
    return "rasa_nlu_data" in document


def read(document: Node, into: Collector, opener: Opener) -> None:
    data = document["rasa_nlu_data"]
    for key in _EXAMPLES:
        for example in data[key]:
            text = example["text"].text()
            spans = [rasa_span(entity, text, into) for entity in example["entities"]]
            into.add(text, example["intent"].optional_text(), spans, example.origin)
    for synonym in data["entity_synonyms"]:
        into.vocabulary.add_synonyms(synonym["value"].text(), map(Node.text, synonym["synonyms"]), synonym.origin)
    for table in data["lookup_tables"]:
        name, elements = table["name"].text(), table["elements"]
        if isinstance(elements.value, str):
            read_lookup_file(name, elements.text(), table.origin, opener, into)
        else:
            read_section("lookup", name, [(each.text(), each.origin) for each in elements], table.origin, into)
    for regex in data["regex_features"]:
        read_section("regex", regex["name"].optional_text() or "", [], regex.origin, into)
    if data:
        note_other_fields(data, {*_EXAMPLES, "entity_synonyms", "lookup_tables", "regex_features"}, into)
