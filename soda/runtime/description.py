"""What a model holds, for people and scripts to read."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from soda.errors import DamagedModelError
from soda.features.tokens import tokenize
from soda.locales.tags import language_of
from soda.runtime.kept_sentences import kept_keys, sentence_key
from soda.runtime.manifest import read_sections
from soda.runtime.parser import Parser


def locale_of(parser: Parser) -> str | None:
    return read_sections(parser._file).get("LOCL", b"").decode(errors="replace") or None


def shared_locale(parsers: Iterable[Parser]) -> str | None:
    """The locale in which to read data for these models: the first that one has, unless their languages differ."""
    locales = [locale for locale in map(locale_of, parsers) if locale]
    return locales[0] if len(set(map(language_of, locales))) == 1 else None


def declares_functions(parser: Parser) -> bool:
    return "CALL" in read_sections(parser._file)


def is_kept(parser: Parser, text: str) -> bool:
    """Whether it is a training sentence whose labels the model holds."""
    keys = kept_keys(read_sections(parser._file).get("KEPT", b""))
    return sentence_key(token.word for token in tokenize(text)) in keys


def describe(parser: Parser) -> dict[str, Any]:
    model = parser._core.describe()
    is_folder = model["format"] == "manifest"
    sections = read_sections(parser._file)
    try:
        training = dict(json.loads(sections.get("INFO", b"{}")))
    except (ValueError, TypeError, RecursionError) as error:
        raise DamagedModelError("The model's description cannot be read. Export it again.") from error
    uses, row_size = sections.get("USES", b""), -(-len(parser.slots) // 8)
    sizes = Counter({name: len(content) for name, content in sections.items()})
    words, exact_words = sizes["WORD"] + sizes["PIEC"], sizes["XACT"]
    labels = sizes.total() - words - exact_words - sizes["LANG"] - sizes["NETW"]
    parts = {"network": len(parser._file) - words - exact_words - sizes["LANG"] - labels, "word bits": words}
    parts |= {"exact words": exact_words} if exact_words else {}
    parts |= {"words for values": sizes["LANG"]} if sizes["LANG"] else {}
    parts |= {"kept sentences": sizes["KEPT"]} if sizes["KEPT"] else {}
    parts |= {"guard": sizes["GARD"]} if sizes["GARD"] else {}
    parts["labels and transitions"] = labels - sizes["KEPT"] - sizes["GARD"]
    return {
        "format": "folder" if is_folder else model["format"],
        "format_version": model["format_version"],
        "fingerprint": parser.fingerprint,
        "parts": {} if is_folder else parts,
        "locale": locale_of(parser),
        "training": training,
        "threshold": parser.threshold,
        "projection_width": model["projection_width"],
        "character_width": model["character_width"],
        "intents": list(parser.intents),
        "slots": [asdict(slot) for slot in parser.slots],
        "intent_slots": {
            intent: [str(slot) for at, slot in enumerate(parser.slots) if uses[row * row_size + at // 8] >> at % 8 & 1]
            for row, intent in enumerate(parser.intents)
        },
    }
