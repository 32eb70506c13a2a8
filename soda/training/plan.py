"""From the size of the data, decides which sentences are held out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from soda.data.dataset import is_unrelated
from soda.data.example import Example
from soda.data.model_labelled import generated, own, without_copies
from soda.training.recipe import Recipe

ENOUGH_TO_SPARE = 3000  # sentences, from which on some can go to validation for good
ENOUGH_TO_CALIBRATE = 100
_ENOUGH_OF_AN_INTENT = 5  # different sentences of the user's own, for some to stand for the intent
_FOLDS, _FOLDS_RUN = 3, 2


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
    if generated(train) and not _stand_for_most_intents(users, [*users, *generated(train)]):
        # A few stray sentences would decide the threshold and the scores of the whole model.
        return Plan(Split([*users, *without_copies(written, valid)], own(valid)))
    found = _plan_own(users, own(valid), recipe, seed)
    # Those of an intent that the user has sentences for may reword these, and would give away what a fold holds out.
    intents = {example.intent for example in users}
    of_other_intents = [example for example in written if example.intent not in intents]
    return Plan(
        Split([*found.final.train, *without_copies(written, found.final.held_out)], found.final.held_out),
        [Split([*fold.train, *of_other_intents], fold.held_out) for fold in found.folds],
    )


def _stand_for_most_intents(users: Sequence[Example], train: Sequence[Example]) -> bool:
    groups: dict[str | None, set[str]] = defaultdict(set)
    for example in users:
        groups[example.intent].add(_group(example))
    intents = {example.intent for example in train if not is_unrelated(example.intent)}
    return 2 * sum(len(groups[intent]) >= _ENOUGH_OF_AN_INTENT for intent in intents) > len(intents)


def _plan_own(train: Sequence[Example], valid: Sequence[Example], recipe: Recipe, seed: int) -> Plan:
    if len(valid) >= ENOUGH_TO_CALIBRATE or (valid and recipe.patience):
        return Plan(Split(train, valid))
    from_templates = any(example.template for example in train)
    # To hold out a template for good would lose a whole way of saying something.
    if recipe.patience or (len(train) >= ENOUGH_TO_SPARE and not from_templates):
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
