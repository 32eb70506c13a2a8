"""Writes the folder of `soda export --web`: a page on which anyone can try a model, and correct its parses.

The page is one file, as a browser that opens it from a disk may not fetch another. `make web-files` builds all but
the model from packages/web. This module needs no NumPy, so that a plain install can make a page of a .soda file.
"""

import json
from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from soda.errors import ModelError
from soda.export.places import WEB, WEB_PAGE, check_place, existing_folder, place_of
from soda.export.suggestions import known_values, made_up_sentences
from soda.files import Drafts, all_or_none
from soda.runtime.description import describe
from soda.runtime.parser import Parser


def write(drafts: Drafts, folder: Path, parser: Parser, source: Path, suggestions: Sequence[str]) -> int:
    """`parser` is of a .soda file, which came from `source`. Gives the page's size. Other files in `folder` stay."""
    page = _page(parser, _name_of(source), suggestions)
    if folder.exists():
        with drafts.file(folder / WEB_PAGE) as file:
            file.write(page)
    else:
        with drafts.folder(folder) as draft:
            (draft / WEB_PAGE).write_bytes(page)
    return len(page)


def export_file(parser: Parser, model: Path, output: Path, suggestions: Sequence[str]) -> Path:
    """Makes the folder in `output` from the exported file `model`, which `parser` is of. Gives the folder's path."""
    if (kind := describe(parser)["format"]) != "soda":
        raise ModelError(f"{model}: A page cannot run a .{kind} file. Give a .soda file, or the training folder.")
    with existing_folder(output), all_or_none() as drafts:
        check_place(output, WEB, inputs=[model])
        write(drafts, place_of(output, WEB), parser, model, suggestions)
    return place_of(output, WEB)


def _name_of(source: Path) -> str:
    """That of the training folder, which an export called model.soda may still lie in."""
    source = source.resolve()
    if source.is_dir():
        return source.name
    return source.parent.name if source.stem == "model" else source.stem


def _page(parser: Parser, name: str, suggestions: Sequence[str]) -> bytes:
    built = files("soda.export") / "web"
    for text in suggestions:
        parser.parse(text)  # one that is past the limits is refused here, and not in the page
    export = {  # as packages/web/page/model.ts reads it
        "name": name,
        "suggestions": list(suggestions or made_up_sentences(parser)),
        "intentSlots": list(describe(parser)["intent_slots"].values()),
        "knownValues": list(known_values(parser).items()),
        "model": b64encode(parser._file).decode(),
        "wasm": b64encode((built / "soda.wasm").read_bytes()).decode(),
    }
    # Without a "<", no label can end the element that holds it.
    data = json.dumps(export).replace("<", "\\u003c")
    return (built / "page.html").read_bytes().replace(b"{{export}}", data.encode())
