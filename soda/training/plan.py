"""From the size of the data, decides which sentences are held out, and how long and noisy training is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from soda.data.example import Example
from soda.data.model_labelled import own, without_copies
from soda.training.recipe import Recipe

_ENOUGH_TO_SPARE = 3000  # sentences, from which on some can go to validation for good
ENOUGH_TO_CALIBRATE = 100
MOST_FOR_LINEAR_MODELS = 4000  # sentences; the cost of exact words grows with their cube
_FEW = 70  # sentences: ten for each of seven intents
_FEWEST_PRETRAINED_EPOCHS = 14
_FOLDS, _FOLDS_RUN = 3, 2
_NOISES = "dropout", "projection_dropout", "word_dropout", "novel_words", "similar_words"


@dataclass(frozen=True)
class Split:
    train: Sequence[Example]
    held_out: Sequence[Example]


@dataclass(frozen=True)
class Plan:
    final: Split
    folds: Sequence[Split] = ()  # trained first, and only to calibrate


def plan(train: Sequence[Example], valid: Sequence[Example], recipe: Recipe, seed: int) -> Plan:
    """Only the user's own sentences are ever held out."""
    users, written = own(train), [example for example in train if example.model_labelled]
    found = _plan_own(users, own(valid), recipe, seed)
    # Those of an intent that the user has sentences for may reword these, and would give away what a fold holds out.
    intents = {example.intent for example in users}
    of_other_intents = [example for example in written if example.intent not in intents]
    return Plan(
        Split([*found.final.train, *without_copies(written, found.final.held_out)], found.final.held_out),
        [Split([*fold.train, *of_other_intents], fold.held_out) for fold in found.folds],
    )


def _plan_own(train: Sequence[Example], valid: Sequence[Example], recipe: Recipe, seed: int) -> Plan:
    if len(valid) >= ENOUGH_TO_CALIBRATE or (valid and recipe.patience):
        return Plan(Split(train, valid))
    from_templates = any(example.template for example in train)
    # To hold out a template for good would lose a whole way of saying something.
    if recipe.patience or (len(train) >= _ENOUGH_TO_SPARE and not from_templates):
        split = _splits(train, max(10, len(train) // 700), seed)[0]
        return Plan(Split(split.train, [*split.held_out, *valid]))
    folds = [fold for fold in _splits(train, _FOLDS, seed)[:_FOLDS_RUN] if fold.held_out]
    return Plan(Split(train, valid), folds)


def _splits(examples: Sequence[Example], count: int, seed: int) -> list[Split]:
    """Each holds out another part of every intent. A template's sentences stay together, and so do equal sentences."""
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    for example in examples:
        groups[example.intent or ""][_group(example)] = None
    rng, parts = Random(seed), dict[str, int]()
    for intent in sorted(groups):
        keys = list(groups[intent])
        rng.shuffle(keys)
        for key in keys if len(keys) > 1 else ():  # an intent's only sentence is never held out
            parts.setdefault(key, len(parts) % count)
    return [
        Split(
            [example for example in examples if parts.get(_group(example)) != part],
            [example for example in examples if parts.get(_group(example)) == part],
        )
        for part in range(count)
    ]


def _group(example: Example) -> str:
    return example.template or example.text.casefold()


def epoch_count(sentences: int, recipe: Recipe, is_pretrained: bool = False, has_slots: bool = True) -> int:
    """The setting or, if that is 0, a count that falls as the data grows."""
    # A few sentences need nearly as many steps as a few hundred, each with other variations.
    count = 70 * (500 / sentences) ** (0.85 if sentences < 500 else 0.3)
    if is_pretrained:
        count = max(_FEWEST_PRETRAINED_EPOCHS, 60 * (_FEW / sentences) ** 0.3)
        if not has_slots:  # the intents' head is fitted before the first epoch
            count /= 3
    return recipe.epochs or min(400, max(4, round(count)))


def adapted(recipe: Recipe, sentences: int, parameters: int, is_pretrained: bool = False) -> Recipe:
    """The noise that keeps a large network from learning a few sentences by heart would starve a small one of many."""
    if not recipe.adaptive:
        return recipe
    strength = min((parameters / sentences / 400) ** 0.22, 1.7)
    scaled: dict[str, Any] = {name: min(getattr(recipe, name) * strength, 0.9) for name in _NOISES}
    scarcity = max(0, 1 - sentences / _ENOUGH_TO_SPARE)
    scaled["unrelated"] = min(recipe.unrelated * (1 + scarcity), 1)
    # From many sentences the network learns the words by itself.
    scaled["exact_words"] = recipe.exact_words * max(0, 1 - (sentences / MOST_FOR_LINEAR_MODELS) ** 2)
    if is_pretrained:  # the more sentences, the less there is to lose by forgetting
        scaled["encoder_rate"] = recipe.encoder_rate * min(max(1, sentences / _FEW) ** 0.3, 3)
    return replace(recipe, bag_weight=recipe.bag_weight * scarcity, **scaled)
