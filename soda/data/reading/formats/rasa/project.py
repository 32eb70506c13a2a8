"""The rest of a Rasa project, read far enough to tell which entities its sentences do not teach."""

from collections.abc import Collection
from pathlib import Path

from soda.data.reading.collector import NOT_LABELLED, Collector
from soda.data.reading.documents import Node

_EXTRACTORS = {"Duckling": "Duckling", "SpacyEntityExtractor": "spaCy", "RegexEntityExtractor": "a regex or lookup"}
_CONFIG = ("pipeline", "policies", "recipe")
_DIALOGUE = ("stories", "rules", "responses", "forms", "actions")


def find_projects(paths: Collection[Path]) -> set[Path]:
    """Folders with a `data` folder beside a config or a domain."""
    marked = {path.parent for path in paths if path.stem in ("config", "domain") and path.suffix in (".yml", ".yaml")}
    return {folder.parent for path in paths for folder in path.parents if folder.name == "data"} & marked


def is_read(path: Path, project: Path) -> bool:
    """Rasa itself trains on nothing outside `data`."""
    top = path.relative_to(project).parts[0]
    return top in ("data", "domain", "domains", "config.yml", "config.yaml", "domain.yml", "domain.yaml")


def recognizes(document: Node) -> bool:
    is_domain = any(key in document and isinstance(document[key].value, list) for key in ("intents", "entities"))
    return is_domain or any(key in document for key in _CONFIG + _DIALOGUE)


def read(document: Node, into: Collector) -> None:
    if any(key in document for key in _CONFIG):
        into.locales.admit(document["language"].optional_text(), document.origin)
    # The oldest configs name a whole pipeline in one word.
    for component in document["pipeline"] if isinstance(document["pipeline"].value, list) else ():
        name = component["name"].text()
        for source in (source for mark, source in _EXTRACTORS.items() if mark in name):
            for entity in map(Node.text, component["dimensions"]):
                into.note_unless_labelled(entity, f"came from {source}", component.origin)
            if not component["dimensions"]:
                message = f"{name} found entities by {source}. A model finds only those that sentences label."
                into.note(NOT_LABELLED, message, component.origin)
    for entry in document["entities"]:
        for name in entry.fields() if isinstance(entry.value, dict) else [entry.text()]:
            into.note_unless_labelled(name, "is in the domain", entry.origin)
    if parts := [key for key in _DIALOGUE if document[key]]:
        into.note("dialogue left out", f"SoDA has no use for: {', '.join(parts)}.", document.origin)
