"""What a model turns away. The sentences here are model-labelled."""

from random import Random

import pytest

import soda
from benchmarks.few_examples.tasks import first_of_each_intent
from soda.data.reading import read_dataset
from soda.features.tokens import tokenize
from soda.locales.encoders import shipped_encoders
from soda.locales.everyday import everyday_sentences
from soda.training.threshold import Confidences, choose_threshold

OURS = {"turn_on", "set_timer", "play_music", "get_weather"}
NEAR = {"turn_off", "cancel_timer", "stop_music", "get_temperature", "set_alarm"}
SAMPLE = read_dataset(["sample"]).splits
COMMANDS = [each.text for each in SAMPLE["test"] if each.intent in OURS]


def trained_with(unrelated, folder):
    own = [soda.Example(each.text, each.intent) for each in SAMPLE["train"] if each.intent in OURS]
    data = first_of_each_intent(own, 10) + [soda.Example(text, "out_of_scope") for text in unrelated]
    (file,) = soda.train(data, folder, quiet=True).export("soda")
    return soda.load(file)


def rejected(parser, texts, **options):
    return sum(parse.rejected for parse in parser.parse_many(texts, **options)) / len(texts)


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    return trained_with([], tmp_path_factory.mktemp("alone"))


def test_ten_sentences_an_intent_reject_what_is_unrelated_without_examples_of_it(alone):
    assert rejected(alone, [each.text for each in SAMPLE["train"] if each.intent == "out_of_scope"]) >= 0.75
    by_the_guard = rejected(alone, COMMANDS, threshold=1e-6)
    assert rejected(alone, COMMANDS) - by_the_guard <= 0.06
    assert by_the_guard <= 0.05


def test_an_everyday_sentence_that_is_about_an_intent_is_not_learned_as_unrelated(alone):
    assert "turn on the flashlight" in everyday_sentences("en")
    assert alone.parse("turn on the flashlight").intent == "turn_on"


@pytest.mark.parametrize("count", [20, 100])
def test_unrelated_examples_reject_more_of_their_kind_and_hardly_more_commands(alone, count, tmp_path):
    near_misses = {split: [each.text for each in SAMPLE[split] if each.intent in NEAR] for split in ("train", "test")}
    helped = trained_with(Random(0).sample(near_misses["train"], count), tmp_path)
    assert rejected(helped, near_misses["test"]) >= rejected(alone, near_misses["test"]) + 0.15
    assert rejected(helped, COMMANDS) <= rejected(alone, COMMANDS) + 0.06


@pytest.mark.parametrize("seed", range(20))
def test_the_users_unrelated_sentences_never_lower_the_threshold(seed):
    rng = Random(seed)

    def some(most, power):
        return [rng.random() ** power for _ in range(rng.randrange(most))]

    found = Confidences(right=some(200, 0.2), misread=some(20, 1), unrelated=[], everyday=some(100, 20) * (seed % 2))
    assert choose_threshold(found._replace(unrelated=some(100, 5)), True) >= choose_threshold(found, True) > 0


def test_the_threshold_rises_past_the_users_near_misses_if_that_loses_no_commands():
    found = Confidences(right=[0.9] * 50, misread=[], unrelated=[], everyday=[0.01] * 100)
    near_misses = found._replace(unrelated=[0.4] * 30)
    assert choose_threshold(found, True) < 0.5 < choose_threshold(near_misses, True)
    assert choose_threshold(near_misses._replace(right=[0.4] * 50), True) < 0.2


@pytest.mark.parametrize("language", sorted({language for language, _ in shipped_encoders()}))
def test_each_language_with_an_encoder_has_everyday_sentences(language):
    sentences = everyday_sentences(language)
    assert len(set(sentences)) == len(sentences) > 150
    assert all(map(tokenize, sentences))
