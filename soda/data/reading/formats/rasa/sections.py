"""What Rasa's YAML, Markdown and JSON share: sections of examples, synonyms, lookup values and regexes."""

from collections.abc import Sequence

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.marks import read_marks
from soda.data.reading.source import Opener
from soda.data.reading.vocabulary import Entry

KINDS = ("intent", "synonym", "lookup", "regex")


def read_section(
    kind: str,
    name: str,
    items: Sequence[tuple[str, Origin]],
    origin: Origin,
    into: Collector,
    *,
    model_labelled: bool = False,
) -> None:
    if kind == "intent":
        if not items:
            into.note_no_sentences(name, origin)
        for marked, where in items:
            text, spans = read_marks(marked, where, into)
            into.add(text, name, spans, where, model_labelled=model_labelled)
    elif kind == "synonym":
        into.vocabulary.add_synonyms(name, [text for text, _ in items], origin)
    elif kind == "lookup":
        into.vocabulary.add_list(name, [Entry(text) for text, _ in items], origin)
    else:
        into.note_regex(name, origin)


def read_lookup_file(name: str, path: str, origin: Origin, opener: Opener, into: Collector) -> None:
    source = opener(path)
    if source is None:
        message = f"The file {path!r} of {name!r} is not among the data. Give the folder that holds both."
        into.note("value lists left out", message, origin)
    else:
        into.vocabulary.add_list(name, map(Entry, source.lines()), origin)
