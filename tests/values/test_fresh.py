import re
from datetime import datetime
from random import Random

import pytest

import soda
from soda.data.kinds import Kind
from soda.locales.fresh import draw, draw_like


def resolves(kind, text):
    return soda.resolve(kind, text, now=datetime(2026, 3, 11, 14, 20, 5)) is not None


def drawn_like(kind, sentence):
    """Fresh values for the part of `sentence` in brackets."""
    rng, example = Random(0), re.search(r"\[(.*)\]", sentence)[1]
    return {draw_like(Kind(kind), example, rng, re.sub(r"[][]", "", sentence)) for _ in range(300)}


@pytest.mark.parametrize("kind", Kind)
def test_drawn_values_vary_and_all_resolve(kind):
    rng = Random(0)
    values = {draw(kind, rng) for _ in range(5000)}
    assert len(values) > 200
    assert [value for value in values if not resolves(kind, value)] == []


@pytest.mark.parametrize("kind", Kind)
def test_a_seed_gives_the_same_values(kind):
    assert [draw(kind, Random(seed)) for seed in range(50)] == [draw(kind, Random(seed)) for seed in range(50)]


@pytest.mark.parametrize(
    ("kind", "sentence", "shape"),
    [
        ("number", "make it [twenty degrees]", r".+ degrees"),
        ("ordinal", "play [the second] song", r"the .+"),
        ("percent", "dim it [to fifty percent]", r"to .+(%|cent)"),
        ("percent", "dim it to [50] percent", r"(?!.*(%|cent)).+"),
        ("duration", "set a [ten minute] timer", r".+(second|minute|hour)"),
        ("duration", "set a timer [for an hour]", r"for .+"),
        ("time", "wake me [in ten minutes]", r"in .+"),
        ("time", "wake me [on Friday at 5]", r"on (?!today|tomorrow|the day|next|this).+ at .+"),
        ("date", "will it rain in [May]", r"[A-Za-z]+"),
        ("date", "wake me next [Friday]", r"\w+day"),
        ("date", "wake me on the [3rd]", r"[\w -]+(st|nd|rd|th)"),
        ("date", "play the hits of [1985]", r"\d{4}"),
    ],
)
def test_a_fresh_value_fits_where_the_example_stood(kind, sentence, shape):
    values = drawn_like(kind, sentence)
    assert len(values) > 10
    assert [value for value in values if not (re.fullmatch(shape, value) and resolves(kind, value))] == []


@pytest.mark.parametrize(
    ("kind", "sentence", "shape"),
    [
        ("duration", "stell einen Timer auf [10 Minuten]", r"\d+ Minuten"),
        ("duration", "minuteur de [10 minutes]", r"\d+ minutes"),
        ("date", "weck mich am [3. April]", r"\d+\. April"),
        ("time", "[7時]に起こして", r"\d+時"),
        ("number", "اجعلها [٢٥]", r"[٠-٩]{2}"),
    ],
)
def test_other_languages_get_only_new_digits(kind, sentence, shape):
    values = drawn_like(kind, sentence)
    assert len(values) > 10
    assert all(re.fullmatch(shape, value) for value in values)


def test_words_of_another_language_are_left_alone():
    assert drawn_like("duration", "minuteur de [dix minutes]") == {None}


@pytest.mark.parametrize("locale", ["de-DE", "es-MX", "fr-FR", "it-IT", "pt-BR", "nl-NL", "zh-CN", "ja-JP"])
def test_each_language_draws_values_that_resolve_in_it(locale):
    rng = Random(0)
    for kind in Kind:
        values = {draw(kind, rng, locale) for _ in range(60)}
        assert len(values) > 8, kind
        assert [value for value in values if not soda.resolve(kind, value, locale=locale)] == []


@pytest.mark.parametrize(
    ("locale", "kind", "sentence", "shape"),
    [
        ("de-DE", "date", "weck mich am [dritten Mai]", r"\w+ten \w+"),
        ("de-DE", "number", "stell es auf [zwanzig] Grad", r"\w+"),
        ("fr-FR", "duration", "minuteur de [dix minutes]", r"[\w -]+\.?"),
        ("ja-JP", "time", "[七時半]に起こして", r"\w+時半"),
        ("en-US", "quantity", "add [two cups] of flour", r"[\w -]+ cups"),
        (None, "money", "what is [$20] for you", r"[$€£¥₹]\d+|.*[$€£]\d.*|.+ \w+"),
        ("sv-SE", "duration", "timer på [10 minuter]", r"\d+ minuter"),
    ],
)
def test_a_locale_gives_fresh_words_in_the_examples_shape(locale, kind, sentence, shape):
    rng, example = Random(0), re.search(r"\[(.*)\]", sentence)[1]
    values = {draw_like(kind, example, rng, re.sub(r"[][]", "", sentence), locale) for _ in range(100)}
    assert len(values) > 10
    assert [value for value in values if not re.fullmatch(shape, value)] == []
