"""Ties sentences to the functions that they call, which may be defined in other files."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from soda.core import _native
from soda.data.dataset import AddNote, Dataset, is_unrelated
from soda.data.example import Example, Origin, Span, slot_label
from soda.data.functions import Function, Parameter, parameter_of
from soda.data.kinds import Kind
from soda.errors import DataError
from soda.locales.tags import language_of

NO_SENTENCES = "functions without sentences left out"
NOT_LABELLED = "parameters that the sentences do not label"

# Bare answers to a question about a boolean.
_YES_AND_NO = {
    "en": ("yes", "no"),
    "de": ("ja", "nein"),
    "es": ("sí", "no"),
    "fr": ("oui", "non"),
    "it": ("sì", "no"),
    "nl": ("ja", "nee"),
    "pt": ("sim", "não"),
    "ja": ("はい", "いいえ"),
    "zh": ("是", "不是"),
}
_QUOTED_BOOLEANS = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class DeclaredFunctions:
    def __init__(self, note: AddNote) -> None:
        self._note = note
        self.by_name: dict[str, Function] = {}
        self._origins: dict[str, Origin] = {}

    def add(self, function: Function, origin: Origin) -> None:
        name = function.name
        if is_unrelated(name):
            self._note("functions left out", f"{name!r} is the name for sentences that are to be rejected.", origin)
        elif self.by_name.setdefault(name, function).parameters != function.parameters:
            raise DataError(f"{origin}: The function {name!r} has other parameters at {self._origins[name]}. Keep one.")
        self._origins.setdefault(name, origin)

    def bind(self, examples: Iterable[Example]) -> list[Example]:
        """Gives each span of a parameter the role and the value by which a call finds it."""
        ambiguous = self._names_of_two_kinds()

        def bound(example: Example) -> Example:
            spans = (self._bound(example, span, span.name in ambiguous) for span in example.slots)
            return replace(example, slots=tuple(span for span in spans if span))

        return [bound(example) if example.intent in self.by_name else example for example in examples]

    def fill(self, dataset: Dataset, training: list[Example]) -> None:
        """Sets the functions of `dataset`, and adds their kinds and the wordings of their members."""
        self._share_wordings(dataset, training)
        for name, function in sorted(self.by_name.items()):
            examples = [example for example in training if example.intent == name]
            parameters = tuple(_with_cues(parameter, examples, dataset) for parameter in function.parameters)
            dataset.functions[name] = replace(function, parameters=parameters)
        ambiguous = self._names_of_two_kinds()
        for function in dataset.functions.values():
            for parameter in function.parameters:
                if parameter.kind:
                    role = function.name if parameter.name in ambiguous else None
                    dataset.kinds[slot_label(parameter.name, role)] = parameter.kind
        if training:  # without any, the functions are there to generate from
            self._note_unlabelled(training)

    def _share_wordings(self, dataset: Dataset, training: list[Example]) -> None:
        """A model knows a slot's synonyms as answers. They serve every parameter of that name, so must suit each.

        A word that stands for itself suits all, and each parameter's own choices then give it a value.
        """
        namesakes: dict[str, list[Parameter]] = defaultdict(list)
        for _, function in sorted(self.by_name.items()):
            for parameter in function.parameters:
                namesakes[parameter.name].append(parameter)
        spans = ((example, span) for example in training for span in example.slots)
        undeclared = {span.name for example, span in spans if not parameter_of(self.by_name, example, span)}
        for name, parameters in namesakes.items():
            if name not in undeclared and all(each.type == "boolean" for each in parameters):
                shared = {text: text for text, _ in _said_values(name, training, dataset.locale)}
            else:
                is_open = name in undeclared or not all(each.choices for each in parameters)
                wordings = (pair for parameter in parameters for pair in parameter.wordings.items())
                shared = {}
                for text, member in wordings:
                    is_disputed = is_open or any(each.member(text) not in (None, member) for each in parameters)
                    shared[text] = text if is_disputed else member
            if shared:
                dataset.synonyms[name] = shared | dataset.synonyms.get(name, {})

    def _names_of_two_kinds(self) -> set[str]:
        """A slot has one kind, so parameters of such a name take their function's name as a role."""
        kinds: dict[str, set[Kind | None]] = defaultdict(set)
        for function in self.by_name.values():
            for parameter in function.parameters:
                kinds[parameter.name].add(parameter.kind)
        return {name for name, found in kinds.items() if len(found) > 1}

    def _bound(self, example: Example, span: Span, is_ambiguous: bool) -> Span | None:
        parameter = parameter_of(self.by_name, example, span)
        text, origin = example.text[span.start : span.end], example.origin or Origin("")
        if parameter is None:
            message = f"{example.intent!r} has no parameter {span.name!r}, so no call will hold it."
            self._note("slots that are no parameters", message, origin)
            return span
        if implied := parameter.member(span.role):
            if parameter.may_be_implied:
                return replace(span, role=implied, value=None)
            span = replace(span, role=None, value=implied)
        if parameter.type == "boolean":
            said = span.value or text
            if implied := parameter.member(_QUOTED_BOOLEANS.get(said.casefold(), said)):
                return replace(span, role=implied, value=None)
            message = f"Write [{text}]({span.name}:true) or [{text}]({span.name}:false)."
            self._note("booleans without a value left out", message, origin)
            return None
        if parameter.choices and span.value:
            if (member := parameter.member(span.value)) is None:
                self._note("values outside an enum", f"{span.name!r} has no member {span.value!r}.", origin)
            span = replace(span, value=member)
        return replace(span, role=example.intent) if is_ambiguous and parameter.kind else span

    def _note_unlabelled(self, training: list[Example]) -> None:
        intents = {example.intent for example in training}
        labelled = {(example.intent, span.name) for example in training for span in example.slots}
        for name, function in self.by_name.items():
            origin = self._origins[name]
            if name not in intents:
                message = f"{name!r} has none. 'soda data generate' writes some."
                self._note(NO_SENTENCES, message, origin)
                continue
            for parameter in function.parameters:
                if (name, parameter.name) not in labelled:
                    message = f"Label {parameter.name!r} in some sentences of {name!r}, or a model will never find it."
                    self._note(NOT_LABELLED, message, origin)


def _said_values(name: str, examples: list[Example], locale: str | None) -> list[tuple[str, str]]:
    """Words for the boolean of that name, each with the value that it was given."""
    said = list(zip(_YES_AND_NO.get(language_of(locale), ()), ("true", "false"), strict=False))
    spans = ((example.text, span) for example in examples for span in example.slots if span.name == name)
    return said + [(text[span.start : span.end].casefold(), span.role or "") for text, span in spans]


def _with_cues(parameter: Parameter, examples: list[Example], dataset: Dataset) -> Parameter:
    """Gives a boolean the words that always mean the same in its function's `examples`. They serve as bare answers."""
    if parameter.type != "boolean":
        return parameter
    synonyms = {_native.value_key(text): value for text, value in dataset.synonyms.get(parameter.name, {}).items()}
    texts: dict[int, str] = {}
    values: dict[int, set[str]] = defaultdict(set)
    for said, value in _said_values(parameter.name, examples, dataset.locale):
        text = synonyms.get(_native.value_key(said), said)  # as the core does, before it looks among the choices
        key = _native.value_key(text)
        texts.setdefault(key, text)
        values[key].add(value)
    cues = ((texts[key], value) for key, (value, *others) in values.items() if not others and parameter.member(value))
    return replace(parameter, cues=tuple(cues))
