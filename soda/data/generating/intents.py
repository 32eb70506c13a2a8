"""What a language model is told of each intent, from its function, the user's sentences, or both."""

from collections import defaultdict
from dataclasses import dataclass, replace

from soda.data.dataset import Dataset, is_unrelated
from soda.data.example import Example, Span
from soda.data.functions import Function, Parameter
from soda.data.kinds import Kind
from soda.data.model_labelled import own

_MOST_VALUES_SHOWN = 12


@dataclass(frozen=True)
class SlotBrief:
    name: str
    role: str | None = None
    kind: Kind | None = None
    parameter: Parameter | None = None
    listed: tuple[str, ...] = ()  # some values from the user's lists


@dataclass(frozen=True)
class IntentBrief:
    name: str | None  # None for data that has only slots
    description: str
    slots: dict[str, SlotBrief]  # by label
    examples: list[Example]  # the user's own


def training_sentences(dataset: Dataset) -> list[Example]:
    """The user's own. Those of other splits are never shown, or the replies would give them away."""
    return own(dataset.splits.get("train", []) + dataset.unsplit)


def describe_intents(dataset: Dataset) -> list[IntentBrief]:
    sentences: dict[str | None, list[Example]] = defaultdict(list, {name: [] for name in dataset.functions})
    for example in dict.fromkeys(training_sentences(dataset)):
        if not is_unrelated(example.intent):
            sentences[example.intent].append(example)
    names: list[str | None] = [*sorted(name for name in sentences if name)] or list(sentences)
    return [_describe(name, sentences[name], dataset) for name in names]


def _describe(name: str | None, examples: list[Example], dataset: Dataset) -> IntentBrief:
    function = dataset.functions.get(name or "", Function(""))
    slots = {each.name: SlotBrief(each.name, kind=each.kind, parameter=each) for each in function.parameters}

    def without_own_role(span: Span) -> Span:
        """Reading gives this role back."""
        return replace(span, role=None) if span.role == function.name else span

    examples = [replace(example, slots=tuple(map(without_own_role, example.slots))) for example in examples]
    for span in (span for example in examples for span in example.slots):
        if not function.parameter(span.name):
            slots.setdefault(span.label, SlotBrief(span.name, span.role, dataset.kinds.get(span.name)))
    listed = {
        label: replace(slot, listed=tuple(dataset.values.get(slot.name, ())[:_MOST_VALUES_SHOWN]))
        for label, slot in slots.items()
    }
    return IntentBrief(name, function.description, listed, examples)
