"""What a model knows when it starts from a shipped encoder. The sentences here are model-labelled."""

import numpy as np
import pytest

import soda
from benchmarks.few_examples.tasks import first_of_each_intent
from soda.data.reading import read_dataset
from soda.export.agreement import agreement
from soda.framework import tf
from soda.locales.encoders import shipped_encoders
from soda.runtime.description import describe
from soda.training.encoder_file import Pretrained
from soda.training.start import choose_start


def examples(**by_intent):
    return [soda.Example(text, intent) for intent, texts in by_intent.items() for text in texts.split("|")]


def trained_on(data, folder, **options):
    (file,) = soda.train(data, folder, quiet=True, **options).export("soda")
    return soda.load(file)


def test_five_sentences_an_intent_are_enough(tmp_path):
    splits = read_dataset(["sample"]).splits
    parser = trained_on(first_of_each_intent(splits["train"], 5), tmp_path)
    scores = soda.evaluate(parser, [each for each in splits["test"] if each.intent in parser.intents])
    assert scores.intent_accuracy >= 0.8
    assert scores.slot_f1 >= 0.7
    assert 840_000 < (tmp_path / "model.soda").stat().st_size <= 850_000


ANSWERS = examples(yes="yes|sure|that's right|go ahead|sounds good", no="no|nope|wrong|I don't think so|no thanks")
# Nothing but the made-up names tells these two apart.
JARGON = examples(
    zorblat="start zorblat|run the zorblat now|zorblat please|open zorblat",
    zorblex="start zorblex|run the zorblex now|zorblex please|open zorblex",
)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """It has all that is new in a pretrained model: pieces of words, values of four bits, and exact words."""
    return soda.train(ANSWERS + JARGON, tmp_path_factory.mktemp("large"), preset="large", quiet=True)


def test_answers_in_other_words_are_understood(large):
    parses = large.parser.parse_many(["yeah, correct", "definitely not"])
    assert [parse.ranking[0].intent for parse in parses] == ["yes", "no"]


@pytest.mark.xfail(strict=True, reason="Without --with confirm, a negated yes is nearest to yes")
def test_a_negation_turns_a_yes_into_a_no(large):
    assert large.parser.parse("that's not right").ranking[0].intent == "no"


def test_words_that_are_in_no_corpus_count(large):
    parses = large.parser.parse_many(["could you launch zorblex", "could you launch zorblat"])
    assert [parse.ranking[0].intent for parse in parses] == ["zorblex", "zorblat"]


def test_every_format_gives_a_pretrained_models_confidences(large):
    texts = ["that's not right", "unzorblatted thingamajigs", "start zorblex", "yes", "open the naïve 你好 🎉"]
    expected = large.parser.parse_many(texts)
    *files, saved_model = large.export(["soda", "tflite", "onnx", "saved_model"])
    assert files[0].stat().st_size <= 4_000_000
    for file in files:
        found = soda.load(file).parse_many(texts)
        assert agreement(found, expected) == 1
        assert [each.confidence for each in found] == pytest.approx([each.confidence for each in expected], abs=0.04)
    loaded = tf.saved_model.load(saved_model)
    confidences = loaded.parse(tf.constant(texts))["intent_confidences"]
    assert np.max(confidences, 1) == pytest.approx([each.confidence for each in expected], abs=1e-3)


GERMAN = examples(
    wetter="wie wird das Wetter|regnet es heute|wie warm ist es draußen|brauche ich einen Schirm",
    musik="spiel etwas Musik|ich möchte Jazz hören|leg mein Lieblingsalbum auf|mach das Radio an",
)


def test_a_locale_brings_its_own_languages_knowledge(tmp_path):
    parser = trained_on(GERMAN, tmp_path, locale="de_at")
    parses = parser.parse_many(["gibt es morgen Schnee", "ein Lied von den Beatles bitte"])
    assert [parse.ranking[0].intent for parse in parses] == ["wetter", "musik"]
    assert describe(parser)["locale"] == "de-AT"


def start_of(data, preset=None, assignments=(), encoder=None, locale=None):
    notes = []
    return choose_start(preset, assignments, encoder, locale, data, lambda _, message: notes.append(message)), notes


@pytest.mark.parametrize(
    ("data", "options", "word_bits", "advice"),
    [
        (GERMAN, {}, 160, "add --locale de"),
        (examples(a="今日の天気はどうですか", b="音楽をかけて"), {}, 160, "add --locale ja"),
        (examples(a="какая сегодня погода", b="включи музыку"), {}, 160, "Name their language with --locale"),
        (GERMAN, {"locale": "de", "preset": "tiny"}, 0, "use --preset base"),
        (GERMAN, {"locale": "nl"}, 0, "no base encoder for nl"),
        (ANSWERS, {"assignments": ["lstm_units=64"]}, 160, "has lstm_units=96"),
    ],
)
def test_a_model_that_starts_from_nothing_says_why(data, options, word_bits, advice):
    start, (note,) = start_of(data, **options)
    assert (start.encoder, start.settings.word_bits) == (None, word_bits)
    assert advice in note


@pytest.mark.parametrize("options", [{"encoder": "none"}, {"preset": "paper"}])
def test_no_encoder_is_used_where_none_is_wanted(options):
    start, notes = start_of(ANSWERS, **options)
    assert (start.encoder, start.settings.exact_words, notes) == (None, 0, [])


def test_english_that_is_full_of_jargon_keeps_the_encoder():
    drugs = "metformin gabapentin lisinopril atorvastatin omeprazole sertraline warfarin levothyroxine".split()
    data = examples(refill="|".join(f"refill {drug}" for drug in drugs), ask="|".join(f"is {d} safe" for d in drugs))
    start, notes = start_of(data)
    assert (start.encoder.locale, notes) == ("en", [])


def test_settings_of_the_heads_and_the_recipe_keep_the_encoder():
    start, notes = start_of(ANSWERS + JARGON, assignments=["kilobytes=500", "crf=shared", "dropout=0.4"])
    assert (start.encoder.preset, start.settings.kilobytes, start.settings.dropout, notes) == ("base", 500, 0.4, [])


def test_the_encoders_fit_a_wheel_and_hold_their_own_language():
    shipped = shipped_encoders()
    english = [("en", preset) for preset in ("tiny", "small", "base", "large")]
    assert set(shipped) == {*english, *((language, "base") for language in ("de", "es", "fr", "zh", "ja"))}
    assert sum(path.stat().st_size for path in shipped.values()) < 13_000_000
    for language in ("ja", "zh"):
        entries = Pretrained.read(shipped[language, "base"]).words.entries
        assert sum(entry.isascii() and entry.isalpha() for entry in entries) < 0.25 * len(entries)
