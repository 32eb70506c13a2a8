"""A model whose network is the test: the core decodes the tag scores that a marked sentence gives it."""

import re
from array import array
from datetime import datetime

from soda.core import _native
from soda.data.tags import Labels, SlotLabel
from soda.runtime.manifest import Manifest, Transitions
from soda.runtime.parser import Parser

NOW = datetime(2026, 3, 11, 14, 20, 5)
SURE, DOUBTFUL = 20.0, 1.0  # how far a tag's score is above the rest
_MARK = re.compile(r"\[(.*?)\]\((\w+)(\??)\)")


def model_file(kinds, locale=None, past=()):
    slots = tuple(SlotLabel(name, None, kind, "past" if name in past else None) for name, kind in kinds.items())
    transitions = Transitions(bytes(4 * (len(slots) + 2) + 2 * len(slots)), 1.0)
    return Manifest(Labels((), slots, ()), transitions, locale=locale).to_file()


class Marks:
    """In "move [2](amount) [million](amount?)" the network labels "2", and nearly labels "million"."""

    def __init__(self, names, marked):
        self.names, self.text, self.spans = names, "", []
        for index, piece in enumerate(pieces := _MARK.split(marked)):
            if index % 4 == 1:
                self.spans.append((len(self.text), len(self.text) + len(piece), *pieces[index + 1 : index + 3]))
            self.text += piece * (index % 4 < 2)

    def scores(self, texts):
        rows = array("f")
        for _, start, _ in _native.tokenize(self.text):
            row = [SURE] + [0.0] * (2 * len(self.names))
            for first, end, name, in_doubt in self.spans:
                if first <= start < end:
                    tag = 1 + 2 * self.names.index(name) + (start > first)
                    row[0], row[tag] = SURE * bool(in_doubt), SURE - DOUBTFUL * bool(in_doubt)
            rows.extend(row)
        return [(rows.tobytes(), b"") for _ in texts]


def parse_marked(marked, kinds, locale=None, past=(), **options):
    marks = Marks(list(kinds), marked)
    return Parser(model_file(kinds, locale, past), lambda _: marks).parse(marks.text, now=NOW, **options)
