"""Tells a file's format from its extension and content, and hands it to that format's reader."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node, parse_json, parse_yaml
from soda.data.reading.formats import alexa, conll, json_lines, nlpjs, rhino, tag_patterns
from soda.data.reading.formats.azure import clu, luis
from soda.data.reading.formats.corpora import clinc, massive
from soda.data.reading.formats.dialogflow import es as dialogflow_es
from soda.data.reading.formats.functions import conversations, definitions, logs
from soda.data.reading.formats.home_assistant import intents as home_assistant
from soda.data.reading.formats.labelling import doccano, label_studio
from soda.data.reading.formats.rasa import nlu_json as rasa_json
from soda.data.reading.formats.rasa import nlu_markdown as rasa_markdown
from soda.data.reading.formats.rasa import nlu_yaml as rasa_yaml
from soda.data.reading.formats.rasa import project as rasa_project
from soda.data.reading.formats.rhasspy import sentences as rhasspy
from soda.data.reading.formats.snips import dataset_json as snips_json
from soda.data.reading.formats.snips import dataset_yaml as snips_yaml
from soda.data.reading.formats.tables import delimited
from soda.data.reading.formats.tables.columns import Columns, Header, NoColumnsError
from soda.data.reading.source import Opener, Source
from soda.errors import DataError

_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yml", ".yaml")
_MARKDOWN = (".md", ".markdown")
_CONLL = (".conll", ".bio", ".iob", ".iob2", ".bioes")
_TABLE = (".csv", ".tsv")
SUFFIXES = (*_JSON, *_YAML, *_MARKDOWN, *_CONLL, *_TABLE, ".txt", ".ini")

_STARTS_AS_JSON = re.compile(r'\s*(\{\s*"|\[\s*\{)')

# A test of a document, and the reader for one that passes it. The first that fits is used.
_Format = tuple[Callable[[Node], bool], Callable[[Node, Collector], None]]


class Detector:
    def __init__(self, columns: Columns, into: Collector) -> None:
        self._columns = columns
        self._into = into
        # The files of these formats depend on each other, and are read when all are known.
        self._home_assistant: list[Node] = []
        self._rhasspy: list[rhasspy.IniFile] = []
        self._doccano = doccano.Reader(into)
        self._logs = logs.Reader(into)

    @property
    def sentences_waiting(self) -> int:
        return self._doccano.waiting + self._logs.waiting

    def read(self, source: Source, suffix: str, opener: Opener) -> bool:
        """Whether the file is in a known format. If it is but has a mistake, raises DataError."""
        if suffix in _YAML:
            return self._read_yaml(source)
        if suffix in _JSON or (suffix not in SUFFIXES and _STARTS_AS_JSON.match(source.text)):
            return self._read_json(source, suffix, opener)
        if suffix in _MARKDOWN:
            if known := rasa_markdown.recognizes(source):
                rasa_markdown.read(source, opener, self._into)
            return known
        if suffix == ".ini":
            ini_file = rhasspy.parse(source, opener)
            if known := ini_file.holds_templates():
                self._rhasspy.append(ini_file)
            return known
        return self._read_columns(source, suffix)

    def finish(self) -> None:
        self._into.split = None
        self._doccano.finish()
        self._logs.finish()
        home_assistant.read(self._home_assistant, self._into)
        rhasspy.read(self._rhasspy, self._into)

    def _read_columns(self, source: Source, suffix: str) -> bool:
        """A table, or CoNLL."""
        layout = None if suffix == ".csv" else conll.find_layout(source)
        if layout is None and suffix in _CONLL:
            raise DataError(f"{source.at(1)}: No column holds tags. Write a word and O, B-name or I-name on each line.")
        header = None
        try:
            header = delimited.find_header(source, self._columns)
        except NoColumnsError:
            if layout is None and suffix in _TABLE:
                raise
        if layout and (header is None or self._may_be_conll(header, layout)):
            conll.read(source, layout, self._into)
        elif header:
            delimited.read(source, header, self._columns, self._into)
        return bool(layout or header)

    def _may_be_conll(self, header: Header, layout: conll.Layout) -> bool:
        """A table's column of tags looks like CoNLL, so a header that names other columns decides."""
        if self._columns.are_numbers or len(header.names) == 1:
            return True
        return header.delimiter == "\t" and header.columns.get("intent", layout.tag) == layout.tag

    def _read_as(self, formats: Iterable[_Format], document: Node) -> bool:
        for recognizes, read in formats:
            if recognizes(document):
                read(document, self._into)
                return True
        return False

    def _read_yaml(self, source: Source) -> bool:
        documents = parse_yaml(source)
        if snips_yaml.recognizes(documents):
            snips_yaml.read(documents, self._into)
            return True
        formats: list[_Format] = [
            (rasa_yaml.recognizes, rasa_yaml.read),
            (rhino.recognizes, rhino.read),
            (home_assistant.recognizes, lambda document, _: self._home_assistant.append(document)),
            (tag_patterns.recognizes, tag_patterns.read),
            (rasa_project.recognizes, rasa_project.read),
        ]
        unknown = [document for document in documents if not self._read_as(formats, document)]
        if len(unknown) == len(documents):
            return False
        for document in unknown:
            self._into.note("lines left out", "This YAML document is in no known format.", document.origin)
        return True

    def _read_json(self, source: Source, suffix: str, opener: Opener) -> bool:
        if _is_json_lines(source.text.strip(), suffix):
            lines = ((line, source.at(number)) for number, line in enumerate(source.lines(), 1) if line.strip())
            return self._read_rows((parse_json(line, origin) for line, origin in lines), certain=suffix != ".json")
        document = parse_json(source.text, source.at())
        if isinstance(document.value, list):
            lists: list[_Format] = [
                (label_studio.recognizes_minimal, label_studio.read_minimal),
                (luis.recognizes_utterances, luis.read_utterances),
                (clu.recognizes_utterances, clu.read_utterances),
                (tag_patterns.recognizes, tag_patterns.read),
                (conversations.is_chat, lambda chat, _: self._logs.read(chat)),
                (_holds_only_functions, definitions.read),
            ]
            return self._read_as(lists, document) or self._read_rows(document, certain=False)
        if not isinstance(document.value, dict):
            return False
        mappings: list[_Format] = [
            (rasa_json.recognizes, partial(rasa_json.read, opener=opener)),
            (alexa.recognizes, alexa.read),
            (luis.recognizes, luis.read),
            (clu.recognizes, clu.read),
            (nlpjs.recognizes, nlpjs.read),
            (dialogflow_es.recognizes_single, dialogflow_es.read_single),
            (snips_json.recognizes, snips_json.read),
            (_is_row, lambda row, _: self._read_row(row)),
            (snips_json.recognizes_benchmark, snips_json.read_benchmark),
            (clinc.recognizes, clinc.read),
            (definitions.recognizes, definitions.read),
            (tag_patterns.recognizes, tag_patterns.read),
        ]
        return self._read_as(mappings, document) or self._read_rows([document], certain=suffix == ".jsonl")

    def _read_rows(self, rows: Iterable[Node], *, certain: bool) -> bool:
        """Unless the file is `certain` to be data, its first row decides whether it is."""
        for row in rows:
            if _is_row(row):
                self._read_row(row)
            elif definitions.recognizes(row):
                definitions.read(row, self._into)
            elif tag_patterns.recognizes_entry(row):
                tag_patterns.read_entry(None, row, self._into)
            elif certain:
                raise row.error('The row has no "text". Write {"text": "...", "intent": "...", "slots": [...]}.')
            else:
                return False
            certain = True
        return certain

    def _read_row(self, row: Node) -> None:
        if conversations.recognizes(row):
            self._logs.read(row)
        elif "utt" in row:
            massive.read(row, self._into)
        elif "slots" in row:
            json_lines.read(row, self._into)
        elif label_studio.recognizes(row):
            label_studio.read(row, self._into)
        elif doccano.recognizes(row):
            self._doccano.read(row)
        else:
            json_lines.read(row, self._into)


def _is_json_lines(text: str, suffix: str) -> bool:
    """Either extension is found on either form."""
    if re.match(r"\[.*\][^\S\n]*\n\s*\[", text):  # a log with a list of messages on each line
        return True
    if re.match(r"\[|\{[^\S\n]*\n", text) or "\n" not in text:
        return False
    # In one document, no object follows another without a comma.
    return suffix in (".jsonl", ".ndjson") or re.match(r".*\}[^\S\n]*\n\s*\{", text) is not None


def _is_row(row: Node) -> bool:
    if "data" in row and any(key in row for key in ("annotations", "completions", *doccano.LABEL_FIELDS)):
        return True
    return any(key in row for key in ("text", "utt", "annotation_id")) or conversations.recognizes(row)


def _holds_only_functions(document: Node) -> bool:
    """The rows of a log may list functions too."""
    return not _is_row(document.first()) and definitions.recognizes(document)
