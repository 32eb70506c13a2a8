"""Kinds of text on which parsers are known to fail. Each test runs on all three backends."""

import time
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import soda


def meaning(parse):
    return parse.ranking, [(slot.name, slot.confidence) for slot in parse.slots]


def slots(parse):
    return [(slot.name, slot.text) for slot in parse.slots]


@pytest.mark.parametrize("text", ["", "   ", "🎉", "?!", "\0", "\u200d\n"])
def test_without_words_there_is_no_intent_and_no_slot(parser, text):
    assert parser.parse(text) == soda.Parse(text, None, 0.0, False, (), ())


@pytest.mark.parametrize("before", ["", "🙂 ", "👨‍👩‍👧‍👦 "])
@pytest.mark.parametrize("city", ["Boston", "İzmir", "Gießen", "Shefﬁeld"])
def test_offsets_cut_the_slot_out_of_the_callers_text(parser, before, city):
    text = f"{before}what is the weather in {city}"
    (slot,) = parser.parse(text).slots
    assert (slot.text, slot.start, slot.end) == (city, len(text) - len(city), len(text))


@given(
    text=st.lists(st.sampled_from(["call ", "kitchen ", "5 minutes"]) | st.text(max_size=4), max_size=8).map("".join)
)
def test_any_text_gives_ordered_slots_that_are_its_own_pieces(parser, text):
    parse, done = parser.parse(text), 0
    assert parse.text == text
    for slot in parse.slots:
        assert done <= slot.start < slot.end
        assert text[slot.start : slot.end] == slot.text
        assert 0 <= slot.confidence <= 1
        done = slot.end


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("play café del mar", unicodedata.normalize("NFD", "play café del mar")),
        ("call 김민준", unicodedata.normalize("NFD", "call 김민준")),
        ("wake me at 7", "wake me at ７"),
        ("what's the weather", "what’s the\u00a0weather"),
        ("weather in lisbon", "Weather In Lisbon"),
        ("weather in lisbon", "WEATHER IN LISBON"),
        ("weather in izmir", "weather in İZMİR"),
        ("call anna", "call anna?"),
        ("call anna", "call anna ?"),
        ("play hello", 'play "hello".'),
    ],
)
def test_forms_of_one_sentence_parse_alike(parser, text, other):
    assert meaning(parser.parse(text)) == meaning(parser.parse(other))


def test_a_slot_keeps_the_users_spelling_and_leaves_closing_punctuation_out(parser):
    assert slots(parser.parse('WEATHER IN "LISBON"?!')) == [("city", "LISBON")]


@pytest.mark.parametrize("text", ["what is for lunch", "asdf qwer", "who painted this portrait"])
def test_unrelated_text_is_rejected_and_keeps_its_ranking(parser, text):
    parse = parser.parse(text)
    assert (parse.intent, parse.rejected, len(parse.ranking)) == (None, True, 5)
    assert parser.parse(text, threshold=0).intent == parse.ranking[0].intent


def test_a_parse_leaves_no_state(parser):
    first = parser.parse("turn off the kitchen lights")
    parser.parse("play some jazz in the bedroom and " * 20)
    assert parser.parse("turn off the kitchen lights") == first


@pytest.mark.parametrize("text", ["stop", "call Anna", "go " * 1024, "a" * 10_000, "timer for " + "nine " * 200])
def test_any_length_within_the_limits_parses(parser, text):
    started = time.process_time()
    assert len(parser.parse(text).ranking) == 5
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    ("text", "cause"), [("go " * 1025, "1,024 tokens"), ("é" * 8193, "16 KiB"), ("call \ud83d", "not valid Unicode")]
)
def test_text_past_a_limit_or_broken_is_refused_by_name(parser, text, cause):
    with pytest.raises(soda.TextError, match=cause):
        parser.parse(text)


def test_nul_parts_words(parser):
    assert meaning(parser.parse("call\0Anna")) == meaning(parser.parse("call Anna"))
