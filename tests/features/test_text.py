"""The C core against the readable reference."""

import numpy as np
import pytest
import unicodedata2
from hypothesis import given, settings
from hypothesis import strategies as st

from soda.features import op, reference
from soda.features.tokens import tokenize
from soda.framework import tf

TRICKY = "aZ9 .,?'’\"-İıßﬁ７½é\u0301\u0323\u200d\u00a0\0한\u1161我のกัमु🙂🏽"
texts = st.text(st.sampled_from(TRICKY) | st.characters(exclude_categories=["Cs"]), max_size=30)


def by_reference(text):
    return [(reference.fold(text[start:end]), start, end) for start, end in reference.tokenize(text)]


def words(text):
    return [token.word for token in tokenize(text)]


@given(texts)
@settings(max_examples=1000)
def test_the_core_tokenizes_as_the_reference_does(text):
    assert tokenize(text) == by_reference(text)


def test_the_core_folds_every_character_as_the_reference_does():
    assigned = [chr(code) for code in range(0x110000) if unicodedata2.category(chr(code)) not in ("Cs", "Cn", "Co")]
    for start in range(0, len(assigned), 200):
        text = " ".join(f"a{character}" for character in assigned[start : start + 200])
        assert tokenize(text) == by_reference(text)


@given(st.text("aeoéệñüçk한글がぱ\u0301\u0323 ", max_size=20))
def test_composed_and_decomposed_text_has_the_same_words(text):
    assert words(unicodedata2.normalize("NFC", text)) == words(unicodedata2.normalize("NFD", text))


@given(st.lists(texts, max_size=4), st.integers(1, 400), st.integers(1, 20))
def test_the_op_projects_as_the_reference_does(sentences, bits, width):
    found, offsets = op.tokenize(tf.constant(sentences, tf.string))
    assert [[word.decode() for word in row] for row in found.to_list()] == list(map(words, sentences))
    for text, row in zip(sentences, offsets.to_list(), strict=True):
        assert [text.encode()[a:b].decode() for a, b in row] == [text[a:b] for a, b in reference.tokenize(text)]
    projection, characters = op.project(found.flat_values, bits, width)
    flat = [word for text in sentences for word in words(text)]
    assert projection.numpy().tolist() == [reference.project(word, bits).tolist() for word in flat]
    assert characters.numpy().tolist() == [reference.characters(word, width).tolist() for word in flat]


def test_the_op_runs_in_a_tf_data_pipeline():
    batches = tf.data.Dataset.from_tensor_slices(["Dim the lamp", "call Mum!"]).batch(2)
    (projection,) = batches.map(lambda text: op.project(op.tokenize(text)[0].flat_values, 64, 8)[0])
    assert projection.shape == (5, 64)
    assert projection[4].numpy().tolist() == reference.project("mum", 64).tolist()


def likeness(first, second):
    codes = op.project(tf.constant([first, second]), 300, 1)[0].numpy()
    return np.mean(codes[0] == codes[1])


@pytest.mark.parametrize(
    ("word", "similar", "other"),
    [("kitchen", "kitchens", "bulb"), ("tomorrow", "tomorow", "flights"), ("playing", "played", "boston")],
)
def test_similar_words_get_near_codes(word, similar, other):
    assert likeness(word, similar) > likeness(word, other) + 0.08
    assert 0.4 < likeness(word, other) < 0.6


def test_the_signs_are_unbiased():
    codes = op.project(tf.constant([chr(0x4E00 + index) for index in range(2000)]), 300, 1)[0].numpy()
    assert abs(codes.mean()) < 0.01


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("मुझे दूध चाहिए", ["मुझे", "दूध", "चाहिए"]),
        ("مَرْحَبًا שָׁלוֹם", ["مَرْحَبًا", "שָׁלוֹם"]),
        ("你好，我叫 Anna", ["你", "好", "，", "我", "叫", "Anna"]),
        ("from3May", ["from", "3", "May"]),
        ("at 6 p.m.", ["at", "6", "p", ".", "m", "."]),
        ('play "hello".', ["play", "hello"]),
    ],
)
def test_tokens_are_what_people_label(text, pieces):
    assert [text[token.start : token.end] for token in tokenize(text)] == pieces
