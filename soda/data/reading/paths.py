"""Finds the files that the user's paths name or hold, and has each one read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from soda.data.dataset import Dataset
from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.detection import SUFFIXES, Detector
from soda.data.reading.formats.corpora import parallel_files
from soda.data.reading.formats.dialogflow import es as dialogflow
from soda.data.reading.formats.rasa import project as rasa_project
from soda.data.reading.formats.tables.table import Columns
from soda.data.reading.source import File, Source, files_in_folder, files_in_zip
from soda.data.reading.splits import split_mentioned, split_named
from soda.errors import DataError

SAMPLE = Path(__file__).parents[2] / "sample" / "data"

_KNOWN = "SoDA reads JSON Lines, CSV, CoNLL, Rasa, Snips, Dialogflow ES, Alexa and more: see docs/data-formats.md."
_SPREADSHEET = "Save the sheet as CSV in UTF-8."
_CURES = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), _SPREADSHEET),
    **dict.fromkeys((".gz", ".tgz", ".tar", ".7z", ".zip"), "Unpack it first."),
    **dict.fromkeys((".parquet", ".arrow", ".xml", ".conllu", ".lu"), "Convert it to CSV or JSON Lines."),
}
_ABOUT_THE_DATA = re.compile(r"(readme|licen[cs]e|notice|citation|changelog|requirements)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Found:
    file: File
    root: Path  # the argument that led to it


def read_dataset(
    paths: Sequence[str | Path], *, seed: int = 0, text_column: str | None = None, intent_column: str | None = None
) -> Dataset:
    """The result does not depend on the order of `paths`. `seed` picks the sentences that templates give."""
    roots = list(map(_root, paths))
    into = Collector()
    try:
        _Reading(roots, Columns(text_column, intent_column), into).read()
        dataset = into.finish(seed)
    except MemoryError:
        raise DataError(f"{', '.join(map(str, roots))}: The data does not fit in memory. Give less of it.") from None
    if not dataset.everything():
        causes = "".join(f"\n  {note}" for note in dataset.notes[:5])
        raise DataError(f"{', '.join(map(str, roots))}: There are no sentences. {_KNOWN}{causes}")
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
    def __init__(self, roots: Sequence[Path], columns: Columns, into: Collector) -> None:
        self._into = into
        self._detector = Detector(columns, into)
        self._found = _find_files(roots)
        self._files = {path: found.file for path, found in self._found.items()}
        self._projects = rasa_project.find_projects(self._files)
        folders = {folder for path in self._files for folder in path.parents}
        agents = [path.parent for path in self._files if path.name == "agent.json"]
        self._agents = {agent for agent in agents if agent / "intents" in folders}
        self._opened: set[Path] = set()  # by the data that names them
        self._roots_with_splits = {found.root for path, found in self._found.items() if self._inner_split(path)}

    def read(self) -> None:
        unknown = []
        for path in self._files:
            split = self._into.split = self._split(path)
            before = self._into.count(split)
            if cure := self._read_file(path):
                unknown.append((path, cure))
            plain = split_named(path.stem) or split_named(path.parent.name)
            if split in ("valid", "test") and not plain and self._into.count(split) > before:
                self._into.note_guessed_split(Origin(str(path)))
        self._detector.finish()
        for path, cure in unknown:
            if path in self._opened:
                continue
            if path == self._found[path].root:
                raise DataError(f"{path}: {cure} {_KNOWN}")
            self._into.note("files left out", cure, Origin(str(path)))

    def _read_file(self, path: Path) -> str | None:
        """Gives the reason, if the file may hold sentences and is not read."""
        suffix, named = path.suffix.lower(), path == self._found[path].root
        agent = next((each for each in (path.parent, path.parent.parent) if each in self._agents), None)
        project = self._project(path)
        if agent is not None and dialogflow.belongs(path, agent):
            if path.name == "agent.json" and path.parent == agent:
                files = {each: file for each, file in self._files.items() if dialogflow.belongs(each, agent)}
                dialogflow.read(agent, files, self._into)
        elif path.name in parallel_files.FILES and path.with_name("seq.in") in self._files:
            if path.name == "seq.in":
                parallel_files.read(path.parent, self._files, self._into)
        elif suffix in _CURES:
            return f"This kind of file is not read. {_CURES[suffix]}"
        elif named or ((suffix in SUFFIXES or split_named(suffix[1:])) and not _ABOUT_THE_DATA.match(path.name)):
            if project is not None and not named and not rasa_project.is_read(path, project):
                return None if path.stem in ("endpoints", "credentials") else "It is outside the Rasa project's data."
            source = self._files[path].read()
            if not source.text.strip():
                return "The file is empty."
            if not self._detector.read(source, suffix, partial(self._open_beside, path)):
                return "It holds no labelled sentences in a known format."
        return None

    def _project(self, path: Path) -> Path | None:
        return next((folder for folder in path.parents if folder in self._projects), None)

    def _split(self, path: Path) -> str | None:
        root = self._found[path].root
        if root in self._roots_with_splits:
            return self._inner_split(path)
        # A folder called dev or test that has splits of its own is just where they are kept.
        return split_named(root.name) if root.is_dir() else split_mentioned(root.name) or split_named(root.parent.name)

    def _inner_split(self, path: Path) -> str | None:
        """From the names below the argument."""
        root = self._found[path].root
        if not self._agents.isdisjoint(path.parents):
            return None
        # In a Rasa project, files are named after intents, such as book_train and speed_test.
        by_file = split_named(path.stem) if self._project(path) is not None else split_mentioned(path.name)
        folders = reversed(path.relative_to(root).parts[:-1]) if path.is_relative_to(root) else ()
        return by_file or next(filter(None, map(split_named, folders)), None)

    def _open_beside(self, path: Path, name: str) -> Source | None:
        """Data may name only a file that the user gave too, so it cannot draw a private file into a model."""
        for folder in path.parents:
            if (other := folder / name.replace("\\", "/")) in self._files:
                self._opened.add(other)
                return self._files[other].read()
        return None
