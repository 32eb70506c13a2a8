import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from soda.errors import TextError
from soda.features.tokens import tokenize
from soda.teacher.encoder import Encoder
from tests.teacher.tiny import POSITIONS, VOCABULARY, write_encoder


@pytest.fixture(scope="module")
def wordpieces(encoder):
    return Encoder(str(encoder)).wordpieces


def by_word(wordpieces, text):
    pieces = wordpieces.read(text)
    spelled = wordpieces.spell(pieces.ids)
    return [" ".join(spelled[start:end]) for start, end in zip(pieces.starts, pieces.ends, strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the Thirtieth", ["the", "th ##ir ##tie ##th"]),
        ("6:30pm", ["6", ":", "3 ##0", "##pm"]),
        ("play b52", ["play", "b52", "b52"]),
        ("我 Röme", ["我", "rome"]),
        ("🙂 ｏｓｌｏ", ["[UNK]", "oslo"]),
        ("to [SEP] oslo", ["to", "[", "s ##e ##p", "]", "oslo"]),
        ("   ", []),
    ],
)
def test_each_token_gets_the_pieces_that_lie_over_it(wordpieces, text, expected):
    assert by_word(wordpieces, text) == expected


def test_a_token_that_begins_within_a_piece_is_marked(wordpieces):
    assert wordpieces.read("play b52 6pm").inside == [0, 0, 1, 0, 0]


def longest_first(word):
    """WordPiece as its paper describes it."""
    ids, prefix = [], ""
    while word:
        size = max(size for size in range(1, len(word) + 1) if prefix + word[:size] in VOCABULARY)
        ids.append(VOCABULARY.index(prefix + word[:size]))
        word, prefix = word[size:], "##"
    return ids


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["th", "ir", "tie", "b", "52", "pm", "o", "slo"]), min_size=1, max_size=4), max_size=4
    )
)
def test_the_pieces_are_those_of_the_whole_text(wordpieces, parts):
    words = ["".join(each) for each in parts]
    assert wordpieces.read(" ".join(words)).ids[1:-1] == [each for word in words for each in longest_first(word)]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("ab52 .'#\u0301\u200d我я"), max_size=30))
def test_any_token_has_pieces_and_no_piece_is_left_out(wordpieces, text):
    pieces = wordpieces.cut(wordpieces.words(text))
    spans = list(zip(pieces.starts, pieces.ends, strict=True))
    assert len(spans) == len(tokenize(text))
    assert all(start < end for start, end in spans)
    assert spans == sorted(spans)
    assert {place for start, end in spans for place in range(start, end)} == set(range(1, len(pieces.ids) - 1))


def test_a_cased_encoder_sees_the_case(tmp_path):
    folder = write_encoder(tmp_path / "cased")
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    assert by_word(Encoder(str(folder)).wordpieces, "oslo Oslo") == ["oslo", "[UNK]"]


def test_the_limit_is_exact(wordpieces):
    assert len(wordpieces.read("to " * (POSITIONS - 2)).ids) == POSITIONS
    with pytest.raises(TextError, match=f"has {POSITIONS - 1} wordpieces.*at most {POSITIONS - 2}"):
        wordpieces.read("to " * (POSITIONS - 1))
