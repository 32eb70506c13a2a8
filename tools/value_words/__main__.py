"""Writes soda/locales/values/cldr/ from CLDR, and soda/core/values/words/english.h from the English words.

python -m tools.value_words

Each language in soda/locales/values/written/ gets a file. Build the core before, and again afterwards.
"""

import json
import struct
from pathlib import Path

import babel.core

from soda.locales.values import table, vocabulary
from tools.value_words import calendar_words, customs, measures, numbers
from tools.value_words.words import Words

ROOT = Path(__file__).parents[2]
CLDR = ROOT / "soda" / "locales" / "values" / "cldr"
ENGLISH = ROOT / "soda" / "core" / "values" / "words" / "english.h"
_ORIGIN = f"Written by `python -m tools.value_words`, from CLDR {babel.core.get_cldr_version()}."
# Other forms of a language, whose words are added to its own.
_VARIANTS = {
    "en": ["en_GB"],
    "de": ["de_AT", "de_CH"],
    "es": ["es_419"],
    "fr": ["fr_BE", "fr_CH"],
    "pt": ["pt_PT"],
    "zh": ["zh_Hant"],
}


def _toml(words: Words, **settings: object) -> str:
    lines = [f"# {_ORIGIN}", "", *(f"{name} = {json.dumps(value)}" for name, value in settings.items()), "", "[words]"]
    lines += [f'"{key}" = {json.dumps("|".join(sorted(texts)), ensure_ascii=False)}' for key, texts in words.items()]
    return "\n".join(lines) + "\n"


def _language_file(language: str) -> str:
    words = Words()
    variants = [language, *_VARIANTS.get(language, [])]
    number_customs = numbers.add_numbers(words, variants)
    for variant in variants:
        calendar_words.add_calendar(words, babel.Locale.parse(variant))
        measures.add_units(words, babel.Locale.parse(variant))
    measures.add_currencies(words, babel.Locale.parse(language))
    return _toml(words, customs=number_customs)


def cldr_files() -> dict[Path, str]:
    shared = Words()
    measures.add_currency_codes(shared)
    return {
        CLDR / "customs.json": json.dumps({"origin": _ORIGIN, **customs.all_customs()}, indent=0) + "\n",
        CLDR / "shared.toml": _toml(shared, usual_currencies="|".join(measures.USUAL_CURRENCIES)),
        **{CLDR / f"{language}.toml": _language_file(language) for language in vocabulary.languages()},
    }


def english_header() -> str:
    packed = table.built_in_english()
    head = struct.unpack_from("<3H2B", packed)
    count, names_size = head[:2]
    entries = [f"{{0x{key:08X}, 0x{fields:08X}}}," for key, fields in struct.iter_unpack("<2I", packed[8:-names_size])]
    rows = ["    " + " ".join(entries[start : start + 4]) for start in range(0, count, 4)]
    names = [f'    "{name}\\0"' for name in packed[-names_size:-1].decode().split("\0")]
    lines = [
        "/* Written by `python -m tools.value_words`, from the English words in soda/locales/values/. */",
        "/* clang-format off */",
        "static const struct {",
        "  soda_language head;",
        f"  soda_entry entries[{count}];",
        f"  char names[{names_size + 1}];",
        "} ENGLISH = {",
        f"  {{{', '.join(map(str, head))}}},",
        "  {",
        *rows,
        "  },",
        *names,
        "};",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    for path, text in cldr_files().items():
        path.write_text(text, encoding="utf-8")
    ENGLISH.write_text(english_header(), encoding="utf-8")


if __name__ == "__main__":
    main()
