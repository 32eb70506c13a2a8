"""A language as it travels in a model."""

import struct
from random import Random

import pytest

import soda
from soda.core import _native
from soda.data.kinds import Kind
from soda.locales.fresh import draw
from soda.locales.values import terms, vocabulary
from soda.locales.values.table import language_for
from soda.runtime.manifest import read_sections
from soda.runtime.parser import Parser
from tests.values.tagging import NOW, model_file
from tools.value_words.__main__ import ENGLISH, english_header


def language_in(kinds, locale):
    return read_sections(model_file({f"slot_{index}": kind for index, kind in enumerate(kinds)}, locale)).get(
        "LANG", b""
    )


@pytest.mark.parametrize("language", vocabulary.languages())
def test_a_language_with_every_kind_fits_30_kb(language):
    assert 0 < len(language_in(Kind, language)) <= 30_000


def test_a_model_carries_only_what_its_kinds_need():
    assert language_in([None], "de-DE") == b""
    assert len(language_in(["duration"], "de-DE")) < len(language_in(["money"], "de-DE")) < len(language_in(Kind, "de"))
    # The library has English, so a model needs only its locale's customs.
    assert language_in(["number", "duration", "date"], None) == language_in(["number"], "en-GB") == b""
    assert len(language_in(["date"], "en-GB")) == 8


@pytest.mark.parametrize("kind", ["money", "quantity", "interval", "recurrence"])
def test_a_kind_that_release_1_lacks_comes_with_a_section_that_it_lacks(kind):
    assert language_in([kind], None)


@pytest.mark.parametrize("language", vocabulary.languages())
def test_a_value_does_not_depend_on_the_other_kinds_that_a_model_has(language):
    rng, every, moment = Random(0), language_for(language, frozenset(Kind)), NOW.timetuple()[:6]
    for kind in list(Kind) * 15:
        text = draw(kind, rng, language)
        alone = soda.resolve(kind, text, locale=language, now=NOW)
        assert _native.resolve(kind, text, every, moment, False) == (alone.value, alone.unit), text


def with_entry(language, meaning, value):
    key, fields = struct.unpack_from("<2I", language, 8)
    return language[:8] + struct.pack("<2I", key, fields >> 22 << 22 | meaning << 15 | value) + language[16:]


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda language: language[:-4], soda.DamagedModelError),
        (lambda language: language[:-1] + b"x", soda.DamagedModelError),
        (lambda language: language[:-2] + b'"\0', soda.DamagedModelError),
        (lambda language: with_entry(language, terms.MEANINGS["month"], 13), soda.DamagedModelError),
        (lambda language: with_entry(language, terms.MEANINGS["currency"], 30_000), soda.DamagedModelError),
        (lambda language: with_entry(language, len(terms.MEANINGS), 0), soda.NewerModelError),
        (lambda language: language[:4] + b"\0\x80" + language[6:], soda.NewerModelError),
    ],
)
def test_a_spoiled_language_is_refused_at_load(spoil, error, monkeypatch):
    spoiled = spoil(language_for("de", frozenset(["money"])))
    monkeypatch.setattr("soda.locales.values.table.language_for", lambda *_: spoiled)
    with pytest.raises(error):
        Parser(model_file({"amount": "money"}, "de"))


@pytest.mark.parametrize("name", ["shared", *vocabulary.languages()])
def test_no_written_word_is_lost_to_another(name):
    """A spelling has one value for each meaning, and stands either for one word or for one row of words."""
    known = vocabulary.vocabulary_of(name).spellings
    for key, spellings in vocabulary.read_file("written", name)["words"].items():
        for text in vocabulary.expand(spellings):
            spelling = known[_native.hash_spelling(text)[0]]
            assert key.split()[0] in spelling.meanings, text
            assert spelling.word_count == key.count(" + ") + 1 or key == "common", text


def test_the_librarys_english_is_that_of_the_files():
    assert ENGLISH.read_text(encoding="utf-8") == english_header(), "Run python -m tools.value_words"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kind": "colour"}, "no kind 'colour'"),
        ({"locale": "German!"}, "not a locale"),
        ({"prefer": "now"}, "'future' or 'past'"),
    ],
)
def test_resolve_names_a_wrong_argument(arguments, message):
    with pytest.raises(soda.SettingError, match=message):
        soda.resolve(**{"kind": "date", "text": "today", **arguments})


@pytest.mark.parametrize("text", ["\ud800", "1" * 20_000])
def test_resolve_refuses_what_a_parser_refuses(text):
    with pytest.raises(soda.TextError):
        soda.resolve("number", text)
