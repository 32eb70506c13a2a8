"""Finds the files that the user's paths name or hold, and has each one read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from soda.data.dataset import Dataset
from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.detection import SUFFIXES, Detector
from soda.data.reading.formats.corpora import parallel_files
from soda.data.reading.formats.dialogflow import cx as dialogflow_cx
from soda.data.reading.formats.dialogflow import es as dialogflow_es
from soda.data.reading.formats.rasa import project as rasa_project
from soda.data.reading.formats.tables import workbook
from soda.data.reading.formats.tables.columns import Columns, NoColumnsError
from soda.data.reading.known_formats import CURE_BY_SUFFIX, FORMATS_READ, why_not_read
from soda.data.reading.source import File, Source, files_in_folder, files_in_zip
from soda.data.reading.splits import split_mentioned, split_named
from soda.errors import DataError

SAMPLE = Path(__file__).parents[2] / "sample" / "data"

_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e|notice|citation|changelog|requirements)\b", re.IGNORECASE)
_FOR_GENERATING = (".prompt.txt", ".reply.txt")  # what `soda data generate` has yet to check
_CAUSES_SHOWN = 5  # of data that gives no sentences


@dataclass(frozen=True, slots=True)
class _Found:
    file: File
    root: Path  # the argument that led to it


@dataclass(frozen=True, slots=True)
class _Agent:
    """A Dialogflow export, whose files are read together."""

    folder: Path
    paths: list[Path]
    read: Callable[[Path, Mapping[Path, File], Collector], None]


def read_dataset(
    paths: Sequence[str | Path],
    *,
    seed: int = 0,
    text_column: str | None = None,
    intent_column: str | None = None,
    locale: str | None = None,
    read_more: Callable[[Collector], None] = lambda _: None,
) -> Dataset:
    """The result does not depend on the order of `paths`.

    `seed` picks the sentences that templates give. `locale` picks the language, of data that declares several.
    `read_more` adds what is in no file.
    """
    roots = list(map(_root, paths))
    named = ", ".join(map(str, roots))
    columns = Columns(text_column, intent_column)
    try:
        found = _find_files(roots)
        into = Collector(locale)
        read_more(into)
        _Reading(found, columns, into).read()
        if into.locales.left_out_all:
            # Files often declare a tool's default language, and not their own.
            into = Collector()
            into.note("other languages read", f"The data declares no {locale}, and is read all the same.", None)
            read_more(into)
            _Reading(found, columns, into).read()
        dataset = into.finish(seed)
    except MemoryError:
        raise DataError(f"{named}: The data does not fit in memory. Give less of it.") from None
    if not dataset.everything() and not dataset.functions:
        causes = "".join(f"\n  {note}" for note in dataset.notes[:_CAUSES_SHOWN])
        raise DataError(f"{named}: There are no sentences. {FORMATS_READ}{causes}")
    return dataset


def files_given(paths: Sequence[str | Path]) -> list[Path]:
    """The files on the disk that `paths` name or hold."""
    roots = [root for root in map(_root, paths) if root.exists()]
    inner = [file.path for root in roots if root.is_dir() for file in files_in_folder(root)]
    return [root for root in roots if not root.is_dir()] + inner


def _root(path: str | Path) -> Path:
    return SAMPLE if path == "sample" else Path(path)


def _find_files(roots: Sequence[Path]) -> dict[Path, _Found]:
    """Each file once, however many of the arguments lead to it."""
    found: dict[Path, _Found] = {}
    for root in sorted(roots, key=lambda root: (root.resolve(), root)):
        if not root.exists():
            raise DataError(f"{root}: There is no such file or folder.")
        if root.is_dir():
            files = files_in_folder(root)
        elif root.name in parallel_files.FILES and (root.parent / "seq.in").exists():
            files = [File.on_disk(path) for name in parallel_files.FILES if (path := root.parent / name).exists()]
        else:
            files = [File.on_disk(root)]
        projects = rasa_project.find_projects([file.path for file in files])
        for file in files:
            unpack = file.path.suffix.lower() == ".zip" and projects.isdisjoint(file.path.parents)
            for each in files_in_zip(file.path) if unpack else [file]:
                place = each.path.parent.resolve() / each.path.name
                if place not in found or each.path == root:
                    found[place] = _Found(each, root)
    return {found[place].file.path: found[place] for place in sorted(found)}


class _Reading:
    def __init__(self, found: dict[Path, _Found], columns: Columns, into: Collector) -> None:
        self._into = into
        self._columns = columns
        self._detector = Detector(columns, into)
        self._found = found
        self._files = {path: each.file for path, each in found.items()}
        self._projects = rasa_project.find_projects(self._files)
        self._agents: dict[Path, _Agent] = {}  # by each of its files
        for dialogflow in (dialogflow_es, dialogflow_cx):
            for folder, paths in dialogflow.find_agents(self._files).items():
                self._agents |= dict.fromkeys(paths, _Agent(folder, paths, dialogflow.read))
        self._opened: set[Path] = set()  # by the data that names them
        self._roots_with_splits = {each.root for path, each in found.items() if self._inner_split(path)}

    def read(self) -> None:
        not_read = []
        for path in self._files:
            split = self._into.split = self._split(path)
            before = self._count(split)
            if reason := self._read_file(path):
                not_read.append((path, reason))
            is_plainly_named = split_named(path.stem) or split_named(path.parent.name)
            if split in ("valid", "test") and not is_plainly_named and self._count(split) > before:
                self._into.note_guessed_split(Origin(str(path)))
        self._detector.finish()
        for path, reason in not_read:
            if path in self._opened:
                continue
            if path == self._found[path].root:
                raise DataError(f"{path}: {reason} {FORMATS_READ}")
            self._into.note("files left out", reason, Origin(str(path)))

    def _count(self, split: str | None) -> int:
        return self._into.count(split) + self._detector.sentences_waiting

    def _read_file(self, path: Path) -> str | None:
        """Gives the reason, if the file may hold sentences and is not read."""
        if agent := self._agents.get(path):
            if path == agent.paths[-1]:
                agent.read(agent.folder, {each: self._files[each] for each in agent.paths}, self._into)
            return None
        if path.name in parallel_files.FILES and path.with_name("seq.in") in self._files:
            if path.name == "seq.in":
                parallel_files.read(path.parent, self._files, self._into)
            return None

        suffix = path.suffix.lower()
        if suffix in CURE_BY_SUFFIX:
            return why_not_read(suffix)
        is_named = path == self._found[path].root
        if not is_named:
            may_be_data = suffix in SUFFIXES or suffix in workbook.SUFFIXES or split_named(suffix[1:])
            if not may_be_data or _ABOUT_THE_DATA.match(path.name) or path.name.endswith(_FOR_GENERATING):
                return None
            if (project := self._project(path)) and not rasa_project.is_read(path, project):
                return None if path.stem in ("endpoints", "credentials") else "It is outside the Rasa project's data."
        if suffix in workbook.SUFFIXES:
            return self._read_workbook(path, is_named=is_named)
        try:
            source = self._files[path].read()
        except DataError:
            # Windows leaves a desktop.ini, in UTF-16, in many folders.
            if suffix == ".ini" and not is_named:
                return "It cannot be read as UTF-8 text."
            raise
        if not source.text.strip():
            return "The file is empty."
        if self._detector.read(source, suffix, partial(self._open_beside, path)):
            return None
        return why_not_read(suffix, source.text)

    def _read_workbook(self, path: Path, *, is_named: bool) -> str | None:
        """One that merely lies in the folder may be anything, and does not stop the rest."""
        try:
            workbook.read(self._files[path], self._columns, self._into)
        except (NoColumnsError, workbook.UnreadableError) as error:
            if is_named:
                raise
            return str(error).removeprefix(str(path)).lstrip(": ")
        return None

    def _project(self, path: Path) -> Path | None:
        return next((folder for folder in path.parents if folder in self._projects), None)

    def _split(self, path: Path) -> str | None:
        root = self._found[path].root
        # A folder called dev or test that has splits of its own is just where they are kept.
        if root in self._roots_with_splits:
            return self._inner_split(path)
        if root.is_dir():
            return split_named(root.name)
        return split_mentioned(root.name) or split_named(root.parent.name)

    def _inner_split(self, path: Path) -> str | None:
        """From the names below the argument."""
        if path in self._agents:
            return None
        # In a Rasa project, files are named after intents, such as book_train and speed_test.
        by_file = split_named(path.stem) if self._project(path) is not None else split_mentioned(path.name)
        root = self._found[path].root
        folders = reversed(path.relative_to(root).parts[:-1]) if path.is_relative_to(root) else ()
        return by_file or next(filter(None, map(split_named, folders)), None)

    def _open_beside(self, path: Path, name: str) -> Source | None:
        """Data may name only a file that the user gave too, so it cannot draw a private file into a model."""
        for folder in path.parents:
            if (other := folder / name.replace("\\", "/")) in self._files:
                self._opened.add(other)
                return self._files[other].read()
        return None
