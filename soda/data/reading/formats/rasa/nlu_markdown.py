"""The Markdown training data of Rasa 1."""

import re

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.formats.rasa.sections import KINDS, read_lookup_file, read_section
from soda.data.reading.source import Opener, Source

_HEADING = re.compile(rf"^[^\S\n]*##[^\S\n]*({'|'.join(KINDS)})[^\S\n]*:(.*)$", re.MULTILINE | re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def recognizes(source: Source) -> bool:
    return _HEADING.search(source.text) is not None


def read(source: Source, opener: Opener, into: Collector) -> None:
    def without(comment: re.Match[str]) -> str:
        if not comment[0].endswith("-->"):
            origin = source.at(source.text.count("\n", 0, comment.start()) + 1)
            into.note("lines left out", "The comment never ends, so the rest of the file is not read.", origin)
        return "\n" * comment[0].count("\n")

    sections: list[tuple[str, str, list[tuple[str, Origin]], Origin]] = []
    kind = name = ""
    for number, line in enumerate(map(str.strip, _COMMENT.sub(without, source.text).split("\n")), 1):
        origin = source.at(number)
        if heading := _HEADING.match(line):
            kind, name = heading[1].lower(), heading[2].strip()
            sections.append((kind, name, [], origin))
        elif line.startswith("##"):
            kind = ""
            into.note("lines left out", f"{line!r} is no intent, synonym, lookup or regex.", origin)
        elif kind and line.startswith(("-", "*", "+")):
            sections[-1][2].append((line[1:].strip(), origin))
        elif kind == "lookup" and line and not line.startswith("#"):
            read_lookup_file(name, line, origin, opener, into)
        elif line and not line.startswith("#"):
            into.note("lines left out", f"{line!r} is not a list item under a heading like '## intent:name'.", origin)
    for section in sections:
        read_section(*section, into)
