"""Sentences with the same words and different labels. A model can give only one answer to them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from soda.data.dataset import UNRELATED, Note, is_unrelated
from soda.data.example import Example
from soda.data.model_labelled import own, wording
from soda.features.tokens import tokenize

TWO_LABELLINGS = "sentences with two labellings"


def labelling(example: Example) -> Hashable:
    """The same for two sentences of the same words that a model should answer in the same way."""
    if is_unrelated(example.intent):
        return UNRELATED
    tokens = list(enumerate(tokenize(example.text)))
    return example.intent, tuple(
        (span.label, tuple(index for index, token in tokens if token.start < span.end and span.start < token.end))
        for span in example.slots
    )


def show_labelling(example: Example) -> str:
    slots = [f"[{example.text[span.start : span.end]}]({span.label})" for span in example.slots]
    return " ".join(filter(None, [example.intent, *slots])) or "unlabelled"


def settled(examples: Iterable[Example]) -> list[Example]:
    """One sentence for each wording, with the labels that count."""
    return [_settle(copies) for copies in _by_wording(examples)]


def contradictions(examples: Iterable[Example], *, are_settled: bool) -> Iterator[Note]:
    """A note for each further labelling of a wording. With `are_settled`, it says what `settled` makes of them."""
    for copies in _by_wording(examples):
        if len(copies) == 1:
            continue
        firsts: dict[Hashable, Example] = {}
        for example in copies:
            firsts.setdefault(labelling(example), example)
        first, *others = firsts.values()
        where = f"at {first.origin}" if first.origin else "earlier"
        for other in others:
            message = f"{other.text!r} is {show_labelling(other)} here, and {show_labelling(first)} {where}."
            if are_settled:
                chosen = _settle(copies)
                answer = "rejected" if is_unrelated(chosen.intent) else show_labelling(chosen)
                message += f" Until they agree, it is {answer}."
            yield Note(TWO_LABELLINGS, message, other.origin)


def _by_wording(examples: Iterable[Example]) -> list[list[Example]]:
    groups = defaultdict(list)
    for example in examples:
        groups[wording(example.text)].append(example)
    return [copies for words, copies in groups.items() if words]


def _settle(copies: Sequence[Example]) -> Example:
    """The user's labels go before a language model's, the commoner before the rarer, and the later before the earlier.

    But between intents that are equally common, to act on either would be a guess.
    """
    if len(copies) == 1:
        return copies[0]
    copies = own(copies) or copies
    copies = [example for example in copies if example.intent] or copies
    intents = Counter(UNRELATED if is_unrelated(example.intent) else example.intent for example in copies)
    (intent, most), *rest = intents.most_common(2)
    if intent == UNRELATED or (rest and rest[0][1] == most):
        return replace(copies[-1], intent=UNRELATED, slots=())
    latest_first = [example for example in reversed(copies) if example.intent == intent]
    counts = Counter(map(labelling, latest_first))
    return max(latest_first, key=lambda example: counts[labelling(example)])
