"""Tells a file's format from its extension and content, and hands it to that format's reader."""

import re
from collections.abc import Iterable

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, parse_json, parse_yaml
from soda.data.reading.formats import alexa, conll, doccano, json_lines, label_studio
from soda.data.reading.formats.corpora import clinc, massive
from soda.data.reading.formats.home_assistant import intents as home_assistant
from soda.data.reading.formats.rasa import nlu_json as rasa_json
from soda.data.reading.formats.rasa import nlu_markdown as rasa_markdown
from soda.data.reading.formats.rasa import nlu_yaml as rasa_yaml
from soda.data.reading.formats.rasa import project as rasa_project
from soda.data.reading.formats.rasa.sections import Opener
from soda.data.reading.formats.snips import dataset_json as snips_json
from soda.data.reading.formats.snips import dataset_yaml as snips_yaml
from soda.data.reading.formats.tables import table
from soda.data.reading.source import Source
from soda.errors import DataError

_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yml", ".yaml")
_MARKDOWN = (".md", ".markdown")
_CONLL = (".conll", ".bio", ".iob", ".iob2", ".bioes")
SUFFIXES = (*_JSON, *_YAML, *_MARKDOWN, *_CONLL, ".csv", ".tsv", ".txt")


class Detector:
    def __init__(self, columns: table.Columns, into: Collector) -> None:
        self._columns = columns
        self._into = into
        self._home_assistant: list[Node] = []

    def read(self, source: Source, suffix: str, opener: Opener) -> bool:
        """Whether the file is in a known format. If it is but has a mistake, raises DataError."""
        if suffix in _YAML:
            return self._read_yaml(source)
        if suffix in _JSON or (suffix not in SUFFIXES and source.text.lstrip().startswith(("{", "["))):
            return self._read_json(source, suffix, opener)
        if suffix in _MARKDOWN:
            known = rasa_markdown.recognizes(source)
            if known:
                rasa_markdown.read(source, opener, self._into)
            return known
        if suffix != ".csv" and (layout := conll.find_layout(source)):
            conll.read(source, layout, self._into)
            return True
        if suffix in _CONLL:
            raise DataError(f"{source.at(1)}: No column holds tags. Write a word and O, B-name or I-name on each line.")
        try:
            table.read(source, self._columns, self._into)
        except table.NoColumnsError:
            if suffix in (".csv", ".tsv"):
                raise
            return False
        return True

    def finish(self) -> None:
        home_assistant.read(self._home_assistant, self._into)

    def _read_yaml(self, source: Source) -> bool:
        documents = parse_yaml(source)
        if snips_yaml.recognizes(documents):
            snips_yaml.read(documents, self._into)
            return True
        unknown = [document for document in documents if not self._read_yaml_document(document)]
        if len(unknown) < len(documents):
            for document in unknown:
                self._into.note("lines left out", "This YAML document is in no known format.", document.origin)
        return len(unknown) < len(documents)

    def _read_yaml_document(self, document: Node) -> bool:
        # In endpoints.yml, `nlu` is the address of a server.
        if "nlu" in document and "url" not in document["nlu"]:
            rasa_yaml.read(document, self._into)
        elif home_assistant.recognizes(document):
            self._home_assistant.append(document)
        elif rasa_project.recognizes(document):
            rasa_project.read(document, self._into)
        else:
            return False
        return True

    def _read_json(self, source: Source, suffix: str, opener: Opener) -> bool:
        if _is_json_lines(source.text.strip(), suffix):
            lines = ((line, source.at(number)) for number, line in enumerate(source.lines(), 1) if line.strip())
            return self._read_rows((parse_json(line, origin) for line, origin in lines), certain=suffix != ".json")
        document = parse_json(source.text, source.at())
        if not isinstance(document.value, dict):
            return isinstance(document.value, list) and self._read_rows(document, certain=False)
        if "rasa_nlu_data" in document:
            rasa_json.read(document, opener, self._into)
        elif "interactionModel" in document or "languageModel" in document:
            alexa.read(document, self._into)
        elif snips_json.recognizes(document):
            snips_json.read(document, self._into)
        elif _is_row(document):
            self._read_rows([document], certain=True)
        elif snips_json.recognizes_benchmark(document):
            snips_json.read_benchmark(document, self._into)
        elif clinc.recognizes(document):
            clinc.read(document, self._into)
        else:
            return self._read_rows([document], certain=suffix == ".jsonl")
        return True

    def _read_rows(self, rows: Iterable[Node], *, certain: bool) -> bool:
        """Unless the file is `certain` to be data, its first row decides whether it is."""
        for row in rows:
            if not _is_row(row):
                if not certain:
                    return False
                raise row.error('The row has no "text". Write {"text": "...", "intent": "...", "slots": [...]}.')
            certain = True
            if "utt" in row:
                massive.read(row, self._into)
            elif "slots" in row:
                json_lines.read(row, self._into)
            elif label_studio.recognizes(row):
                label_studio.read(row, self._into)
            elif any(name in row for name in doccano.LABEL_FIELDS if name != "intent"):
                doccano.read(row, self._into)
            else:
                json_lines.read(row, self._into)
        return certain


def _is_json_lines(text: str, suffix: str) -> bool:
    """Either extension is found on either form."""
    if re.match(r"\[|\{[^\S\n]*\n", text) or "\n" not in text:
        return False
    # In one document, no object follows another without a comma.
    return suffix in (".jsonl", ".ndjson") or re.search(r"\}[^\S\n]*\n\s*\{", text) is not None


def _is_row(row: Node) -> bool:
    if "data" in row and any(key in row for key in ("annotations", "completions", *doccano.LABEL_FIELDS)):
        return True
    return any(key in row for key in ("text", "utt", "annotation_id"))
