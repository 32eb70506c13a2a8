"""Sentences that a language model wrote and labelled. They add to the user's own, and never count for more."""

from collections import Counter
from collections.abc import Iterable, Sequence

from soda.data.example import Example, Origin
from soda.features.tokens import tokenize

# How a file marks them: a field of a row in JSON Lines, and of a block's metadata in YAML.
MARK_FIELD, MARK = "labelled_by", "model"
READS_LIKE_FIELD = "reads_like"  # beside it, for a reviewer: the intent that the sentence may belong to
FROM_CONFIRM = Origin("--with confirm")  # of the ready-made ones, which come with SoDA


def own(examples: Iterable[Example]) -> list[Example]:
    return [example for example in examples if not example.model_labelled]


def generated(examples: Iterable[Example]) -> list[Example]:
    """Those that a language model wrote for this app. Ready-made ones reword none of the user's."""
    return [example for example in examples if example.model_labelled and example.origin != FROM_CONFIRM]


def wording(text: str) -> str:
    """The same for sentences that a model cannot tell apart."""
    return " ".join(token.word for token in tokenize(text))


def without_copies(examples: Sequence[Example], others: Iterable[Example]) -> list[Example]:
    """Leaves out each model-labelled sentence that the user has labelled too, among `others`."""
    if not any(example.model_labelled for example in examples):
        return list(examples)
    taken = {wording(example.text) for example in own(others)}
    return [example for example in examples if not (example.model_labelled and wording(example.text) in taken)]


def evened_out(examples: Sequence[Example]) -> list[Example]:
    """Repeats the user's sentences of each intent until they are as many as its model-labelled ones."""
    lead = Counter[str | None]()
    for example in examples:
        lead[example.intent] += 1 if example.model_labelled else -1
    repeats: list[Example] = []
    for intent, count in (+lead).items():
        users = [example for example in own(examples) if example.intent == intent]
        repeats += [users[index % len(users)] for index in range(count if users else 0)]
    return [*examples, *repeats]
