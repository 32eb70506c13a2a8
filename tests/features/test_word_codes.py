"""The core's word table gives each word what pretraining took it to be."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from soda.features import op
from soda.features.word_codes import WordCodes, cut
from soda.framework import tf

ENTRIES = f"a ab abc ca bбb ##a ##bc ##б ##cab {'c' * 24} {'c' * 25} ##{'a' * 24}".split()
words = st.text("abcб", min_size=1, max_size=8) | st.sampled_from(["c" * 26, "b", "ca" + "a" * 30, "a" * 64])


def test_a_word_is_cut_into_the_longest_pieces_from_its_start():
    assert [cut(word, ENTRIES) for word in ("abc", "abcabc", "abcc", "b", "aaaaaa")] == [
        ["abc"],
        ["abc", "##a", "##bc"],
        ["abc"],
        [],
        ["a", "##a", "##a", "##a"],
    ]


@given(st.lists(words, min_size=1, max_size=20), st.sampled_from([1, 2, 4]), st.booleans())
def test_a_word_gets_the_mean_of_its_pieces(words, depth, in_pieces):
    levels = np.random.default_rng(depth).integers(2**depth, size=(len(ENTRIES), 16), dtype=np.uint8)
    codes = WordCodes(ENTRIES, levels, depth, in_pieces)
    assert (WordCodes.unpacked(ENTRIES, codes.packed(slice(None), 16), depth, in_pieces).levels == levels).all()
    found = op.project(tf.constant(words), 4, 1, codes.table(Counter(), 16, 10_000), one=127)[0].numpy()[:, 4:]
    values = dict(zip(ENTRIES, levels / (2**depth - 1) * 254 - 127, strict=True))
    for word, row in zip(words, found, strict=True):
        pieces = cut(word, ENTRIES) if in_pieces else {word} & set(ENTRIES)
        expected = np.mean([values[piece] for piece in pieces], 0) if pieces else 0
        assert np.abs(row - expected).max() <= 0.5 + 1e-6, word
