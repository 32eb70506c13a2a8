from dataclasses import replace

import pytest

from soda.model.settings import PRESETS, tuned_from_encoder
from soda.training.schedule import Schedule

PARAMETERS = 300_000


@pytest.mark.parametrize("preset", ["tiny", "small", "base", "large"])
def test_thousands_of_sentences_train_an_encoder_as_they_would_a_network_from_nothing(preset):
    plain = Schedule(5000).adapted(PRESETS[preset], PARAMETERS)
    tuned = Schedule(5000, is_pretrained=True).adapted(tuned_from_encoder(PRESETS[preset]), PARAMETERS)
    for name, value in vars(plain).items():
        if isinstance(value, float):
            assert getattr(tuned, name) == pytest.approx(value, rel=0.03), name


def test_a_few_hundred_sentences_move_an_encoder_gently():
    recipe = Schedule(500, is_pretrained=True).adapted(tuned_from_encoder(PRESETS["base"]), PARAMETERS)
    assert recipe.encoder_rate < 0.2


@pytest.mark.parametrize("sentences", [1, 2000, 100_000])
def test_settings_at_the_ends_of_their_ranges_stay_within_them(sentences):
    extreme = replace(PRESETS["base"], learning_rate=1e-6, encoder_rate=10, weight_decay=1, dropout=0.9, unrelated=1)
    recipe = Schedule(sentences, is_pretrained=True).adapted(extreme, PARAMETERS)
    assert (recipe.learning_rate, recipe.encoder_rate, recipe.weight_decay) == (1e-6, 10, 1)
