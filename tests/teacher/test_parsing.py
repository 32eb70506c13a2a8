import json
import shutil
import sys
from random import Random
from subprocess import run

import pytest

import soda
from soda.errors import DamagedModelError, ModelError, TextError
from tests.commands import run_soda


@pytest.fixture(scope="module")
def parser(teacher):
    return soda.load(teacher)


def found(parse):
    return parse.intent, [(slot.name, slot.text) for slot in parse.slots]


def test_it_learns_its_sentences(teacher, flights):
    scores = json.loads(run_soda("eval", teacher, flights, "--json").stdout)
    assert scores["intent_accuracy"] == 1
    assert scores["slot_f1"] > 0.9


def test_it_loads_without_tensorflow_the_hub_or_its_encoder(teacher):
    code = (
        "import soda, sys; print(soda.load(sys.argv[1]).parse('play jazz').intent,"
        "*{'tensorflow', 'keras', 'huggingface_hub'} & sys.modules.keys())"
    )
    assert run([sys.executable, "-c", code, teacher], capture_output=True, text=True).stdout == "play\n"


@pytest.mark.parametrize("city", ["Oslo", "OSLO", "Ｏｓｌｏ"])
@pytest.mark.parametrize("form", ["weather in {}", "WEATHER\u00a0IN {}?", "  weather in {} ."])
def test_spelling_and_closing_punctuation_do_not_matter(parser, form, city):
    parse = parser.parse(form.format(city))
    assert found(parse) == ("weather", [("city", city)])
    assert parse.confidence == parser.parse("weather in oslo").confidence


@pytest.mark.parametrize("text", ["", "   ", "?!"])
def test_no_words_give_no_intent(parser, text):
    assert found(parser.parse(text)) == (None, [])
    assert parser.attention(text) == []


@pytest.mark.parametrize("text", ["👨‍👩‍👧 weather in İzmir", "我想买红色的鞋", "मुझे दूध चाहिए", "a\0b", "ж" * 5000])
def test_any_script_is_parsed(parser, text):
    parse = parser.parse(text)
    assert len(parse.ranking) == 3
    assert all(text[slot.start : slot.end] == slot.text for slot in parse.slots)


def test_a_sentence_too_long_for_the_encoder_is_refused_by_name(parser):
    with pytest.raises(TextError, match=r"'fly to oslo.* has 60 wordpieces.*at most 46"):
        parser.parse("fly to oslo " * 20)


def test_threads_get_the_answers_of_one(parser):
    texts = ["play jazz", "fly from Rome to Lyon", ""] * 90
    assert parser.parse_many(texts, threads=8) == [parser.parse(text) for text in texts]


def test_attention_shares_a_word_among_its_pieces(parser):
    whole, split = parser.attention("the Thirtieth")
    assert whole == (0, 3, ["the"], [1.0])
    assert split[:3] == (4, 13, ["th", "##ir", "##tie", "##th"])
    assert sum(split.weights) == pytest.approx(1)


def test_a_damaged_file_is_refused_or_parses_the_same(teacher, parser, tmp_path):
    whole, rng, refused = (teacher / "teacher.npz").read_bytes(), Random(0), 0
    for _ in range(150):
        at = rng.choice([rng.randrange(len(whole)), rng.randrange(300), len(whole) - 1 - rng.randrange(400)])
        flipped = whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        (tmp_path / "teacher.npz").write_bytes(rng.choice([whole[:at], flipped]))
        try:
            assert soda.load(tmp_path).parse("play jazz") == parser.parse("play jazz")  # a zip's dates are not read
        except DamagedModelError as error:
            refused += "teacher.npz" in str(error)
    assert refused > 100


def test_an_unfinished_folder_says_how_to_finish(teacher, tmp_path):
    shutil.copy(teacher / "teacher.npz", tmp_path / "teacher-checkpoint.npz")
    with pytest.raises(ModelError, match="'soda teacher train' command with --resume"):
        soda.load(tmp_path)


def test_inspect_shows_its_training(teacher):
    assert json.loads(run_soda("inspect", teacher, "--json").stdout)["training"]["settings"]["epochs"] == 60
