"""From the size of the data, decides how long and how noisy training is."""

from dataclasses import dataclass

from soda.training.plan import ENOUGH_TO_SPARE
from soda.training.recipe import Recipe

MOST_FOR_LINEAR_MODELS = 4000  # sentences; the cost of exact words grows with their cube
_FEW = 70  # sentences: ten for each of seven intents
_FEWEST_PRETRAINED_EPOCHS = 14
_MOST_ENCODER_GAIN = 3
_PLENTY_BEGINS = 1000  # sentences
# These undo `tuned_from_encoder`, whose care for what the encoder knows costs a point of slot F1 on thousands.
_AS_FROM_NOTHING = {
    "learning_rate": 1 / 3,
    "encoder_rate": 10 / _MOST_ENCODER_GAIN,
    "weight_decay": 5 / 3,
    "dropout": 1.2,
    "projection_dropout": 1.2,
    "word_dropout": 1.25,
    "similar_words": 1.5,
}
_MOST_NOISE = 0.9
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
        scarcity = max(0, 1 - self.sentences / ENOUGH_TO_SPARE)
        factors = dict.fromkeys(_NOISES, strength) | {"unrelated": 1 + scarcity, "bag_weight": scarcity}
        # From many sentences the network learns the words by itself.
        factors["exact_words"] = max(0, 1 - (self.sentences / MOST_FOR_LINEAR_MODELS) ** 2)
        if self.is_pretrained:
            factors["encoder_rate"] = min(self._encoder_gain(), _MOST_ENCODER_GAIN)
            for name, factor in _AS_FROM_NOTHING.items():
                factors[name] = factors.get(name, 1) * factor ** self._plenty()
        scaled = {name: getattr(recipe, name) * factor for name, factor in factors.items()}
        return recipe.with_nearest(scaled | {name: min(scaled[name], _MOST_NOISE) for name in _NOISES})

    def _plenty(self) -> float:
        """From 0 to 1: how far the sentences could teach their slots with no encoder."""
        share = (self.sentences - _PLENTY_BEGINS) / (ENOUGH_TO_SPARE - _PLENTY_BEGINS)
        return min(max(share, 0), 1) if self.has_slots else 0

    def _encoder_gain(self) -> float:
        """The more sentences, the less is lost by forgetting. A few intents alone teach an encoder nothing."""
        if self.has_slots:
            return float(max(1, self.sentences / _FEW) ** 0.3)
        return self.sentences / ENOUGH_TO_SPARE
