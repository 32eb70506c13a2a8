"""From the size of the data, decides how long and how noisy training is."""

from dataclasses import dataclass, replace
from typing import Any

from soda.training.plan import ENOUGH_TO_SPARE
from soda.training.recipe import MOST_ENCODER_RATE, Recipe

MOST_FOR_LINEAR_MODELS = 4000  # sentences; the cost of exact words grows with their cube
_FEW = 70  # sentences: ten for each of seven intents
_FEWEST_PRETRAINED_EPOCHS = 14
_MOST_ENCODER_GAIN = 3
_NOISES = "dropout", "projection_dropout", "word_dropout", "novel_words", "similar_words"


@dataclass(frozen=True)
class Schedule:
    sentences: int
    has_slots: bool = True
    is_pretrained: bool = False

    def epochs(self, recipe: Recipe) -> int:
        """The setting or, if that is 0, a count that falls as the data grows."""
        # A few sentences need nearly as many steps as a few hundred, each with other variations.
        count = 70 * (500 / self.sentences) ** (0.85 if self.sentences < 500 else 0.3)
        if self.is_pretrained:
            short = max(_FEWEST_PRETRAINED_EPOCHS, 60 * (_FEW / self.sentences) ** 0.3)
            # From thousands of sentences, slots take as long to learn as without an encoder.
            for_slots = max(short, count * min(1, self.sentences / ENOUGH_TO_SPARE))
            for_intents = short / 3  # their head is fitted before the first epoch
            count = for_slots if self.has_slots else for_intents
        return recipe.epochs or min(400, max(4, round(count)))

    def adapted(self, recipe: Recipe, parameters: int) -> Recipe:
        """Noise that keeps a large network from learning a few sentences by heart would starve a small one of many."""
        if not recipe.adaptive:
            return recipe
        strength = min((parameters / self.sentences / 400) ** 0.22, 1.7)
        scaled: dict[str, Any] = {name: min(getattr(recipe, name) * strength, 0.9) for name in _NOISES}
        scarcity = max(0, 1 - self.sentences / ENOUGH_TO_SPARE)
        scaled["unrelated"] = min(recipe.unrelated * (1 + scarcity), 1)
        scaled["bag_weight"] = recipe.bag_weight * scarcity
        # From many sentences the network learns the words by itself.
        scaled["exact_words"] = recipe.exact_words * max(0, 1 - (self.sentences / MOST_FOR_LINEAR_MODELS) ** 2)
        if self.is_pretrained:
            gain = min(self._encoder_gain(), _MOST_ENCODER_GAIN)
            scaled["encoder_rate"] = min(recipe.encoder_rate * gain, MOST_ENCODER_RATE)
        return replace(recipe, **scaled)

    def _encoder_gain(self) -> float:
        """The more sentences, the less is lost by forgetting. A few intents alone teach an encoder nothing."""
        if self.has_slots:
            return float(max(1, self.sentences / _FEW) ** 0.3)
        return self.sentences / ENOUGH_TO_SPARE
