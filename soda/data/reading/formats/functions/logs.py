"""Turns logs of calls into labelled sentences. A sentence with an argument that is not in it is reported, not used."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from soda.data.dataset import UNRELATED
from soda.data.example import Origin, Span
from soda.data.functions import Function, Parameter, Presence, choice_text
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.functions import answers, conversations, definitions
from soda.data.reading.formats.functions.arguments import Place, Sentence
from soda.data.reading.formats.functions.conversations import LoggedCall, Turn
from soda.data.reading.formats.functions.schema import UnservableError, json_type, with_kind
from soda.errors import DataError, TextError
from soda.features.tokens import tokenize

NOT_FOUND = "calls with arguments that are not in the sentence left out"
_LEFT_OUT = "turns of a log left out"
_REJECTIONS = "turns of a log taken as sentences to reject"
_UNSAID = "optional booleans taken as not said"
_FORMATS = {"date": r"\d{4}-\d\d-\d\d", "time": r"\d\d:\d\d(:\d\d)?", "date-time": r"\d{4}-\d\d-\d\dT\d\d:\d\d\S*"}


class _Logged(NamedTuple):
    turn: Turn
    split: str | None
    offered: frozenset[str]  # the functions that could have been called; empty if the log does not say


@dataclass
class _Labelled:
    logged: _Logged
    sentence: Sentence
    function: str
    spans: dict[Place, Span] = field(default_factory=dict)
    members: set[tuple[str, str]] = field(default_factory=set)  # of the call, each after its parameter's name
    implied: list[tuple[Parameter, str]] = field(default_factory=list)  # the members that the sentence lacks

    def free_words(self) -> dict[str, Place]:
        places = (Place(index, index) for index in range(len(self.sentence.tokens)))
        free = [place for place in places if not any(place.overlaps(taken) for taken in self.spans)]
        words = {self.sentence.tokens[place.first].word: place for place in reversed(free)}
        return {word: place for word, place in words.items() if any(map(str.isalnum, word))}


class Reader:
    """Waits for all files, as the functions may be defined in any."""

    def __init__(self, into: Collector) -> None:
        self._into = into
        self._waiting: list[_Logged] = []
        self._offered: dict[str, tuple[Function, Node]] = {}
        self._refused: set[str] = set()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def read(self, row: Node) -> None:
        tools = definitions.unpacked(row.get("tools" if "tools" in row else "functions"))
        offered = frozenset(self._offer(each) for each in definitions.find(tools))
        try:
            turns = conversations.turns(row)
        except DataError as error:
            # A model's own output, such as arguments that were cut off, is no fault of the file.
            self._into.note(_LEFT_OUT, str(error), None)
            return
        for turn in turns:
            try:
                tokenize(turn.text)
            except TextError as error:  # such as a document that a user pasted
                self._into.note(_LEFT_OUT, str(error), turn.origin)
            else:
                self._waiting.append(_Logged(turn, self._into.split, offered))

    def finish(self) -> None:
        self._settle_functions()
        labelled = [each for logged in self._waiting if (each := self._label(logged))]
        cues = _Cues(labelled)
        for each in labelled:
            self._add(each, cues)

    def _add(self, labelled: _Labelled, cues: "_Cues") -> None:
        turn, unsaid = labelled.logged.turn, []
        for parameter, member in labelled.implied:
            if place := cues.find(labelled, parameter, member):
                start, end = labelled.sentence.range_of(place)
                labelled.spans[place] = Span(parameter.name, start, end, role=member)
                continue
            message = f"{turn.text[:200]!r}: no word of it surely implies {parameter.name}={member}."
            if not _may_be_unsaid(parameter, member):
                self._into.note(NOT_FOUND, message, turn.origin)
                return
            unsaid.append(message)
        for message in unsaid:
            self._into.note(_UNSAID, message, turn.origin)
        self._into.add(turn.text, labelled.function, labelled.spans.values(), turn.origin, split=labelled.logged.split)

    def _offer(self, definition: Node) -> str:
        name = definition["name"].text()
        earlier = self._offered.get(name)
        if name in self._refused or (earlier and earlier[1].value == definition.value):
            return name
        try:
            function = definitions.as_function(definition)
        except UnservableError as error:
            self._refused.add(name)
            self._into.note("functions that cannot be served left out", str(error), None)
            return name
        if self._offered.setdefault(name, (function, definition))[0].parameters != function.parameters:
            message = f"{name!r} had other parameters earlier in the logs, and those are used."
            self._into.note_once("functions defined twice", message, definition.origin)
        return name

    def _settle_functions(self) -> None:
        """A file of definitions counts first, then what the logs offer, and last what their calls show."""
        calls: dict[str, list[LoggedCall]] = defaultdict(list)
        origins: dict[str, Origin] = {}
        for logged in self._waiting:
            for call in logged.turn.calls:
                calls[call.name].append(call)
                origins.setdefault(call.name, logged.turn.origin)
        functions = self._into.functions
        for function, definition in self._offered.values():
            if function.name not in functions.by_name:
                functions.add(function, definition.origin)
        for name in sorted(calls.keys() - functions.by_name.keys() - self._refused):
            functions.add(_inferred(name, calls[name]), origins[name])
        for name in calls.keys() & functions.by_name.keys():
            functions.by_name[name] = _with_formats(functions.by_name[name], calls[name])

    def _label(self, logged: _Logged) -> _Labelled | None:
        turn, functions = logged.turn, self._into.functions.by_name
        if turn.answers_question:
            reason = "answers a question, and is no command by itself"
        elif len(turn.calls) > 1:
            reason = f"has {len(turn.calls)} calls, and a sentence has one intent"
        elif turn.calls and turn.calls[0].name in functions:
            return self._find_arguments(logged, functions[turn.calls[0].name])
        elif turn.calls:
            reason = f"calls {turn.calls[0].name!r}, which cannot be served"
        elif name := answers.named_in(turn.answer, [*functions, *sorted(self._refused)]):
            reason = f"got no call that can be read, but its answer names {name!r}"
        elif not turn.is_declined:
            reason = "got no call that can be read, and no plain refusal"
        elif logged.offered and not logged.offered >= functions.keys():
            reason = "got no call, but not every function was on offer"
        else:
            self._into.note(_REJECTIONS, f"{turn.text[:200]!r} was declined.", turn.origin)
            self._into.add(turn.text, UNRELATED, (), turn.origin, split=logged.split)
            return None
        self._into.note(_LEFT_OUT, f"{turn.text[:200]!r} {reason}.", turn.origin)
        return None

    def _find_arguments(self, logged: _Logged, function: Function) -> _Labelled | None:
        turn = logged.turn
        try:
            found = _Labelled(logged, Sentence(turn.text, self._into.locales.current), function.name)
            faults = _place_all(found, function, list(_flat(turn.calls[0].arguments)))
        except TextError as error:
            faults = [str(error)]
        if faults:
            self._into.note(NOT_FOUND, f"{turn.text[:200]!r}: {'; '.join(faults)}.", turn.origin)
            return None
        return found


def _place_all(found: _Labelled, function: Function, arguments: list[tuple[str, Any]]) -> list[str]:
    """Fills `found`, and gives what went wrong."""
    faults = []
    candidates: list[tuple[Parameter, Any, list[Place]]] = []
    for name, value in arguments:
        parameter = function.parameter(name)
        if parameter is None or json_type(value) is None:
            faults.append(f"{function.name!r} has no parameter {name!r} that takes this value")
        elif parameter.choices and parameter.member(choice_text(value)) is None:
            faults.append(f"{name}={value!r} is not in its enum")
        else:
            candidates.append((parameter, value, found.sentence.places_of(parameter, value)))
    # What stands in one place alone rules that place out for the rest.
    for parameter, value, places in sorted(candidates, key=lambda candidate: len(candidate[2])):
        free = [place for place in places if not any(place.overlaps(taken) for taken in found.spans)]
        member = parameter.member(choice_text(value))
        if member:
            found.members.add((parameter.name, member))
        if len(free) == 1:
            # A string such as "5" may be said as "five", and a call must give the former.
            is_reworded = parameter.type == "string" and not parameter.kind and not member
            is_reworded = is_reworded and found.sentence.words_at(free[0]).casefold() != str(value).casefold()
            start, end = found.sentence.range_of(free[0])
            found.spans[free[0]] = Span(parameter.name, start, end, str(value) if is_reworded else None)
        elif places:
            faults.append(f"{parameter.name}={value!r} could be more than one thing in it")
        elif value == parameter.default and parameter.presence != Presence.REQUIRED:
            continue
        # In a later turn, a value may come from an earlier one.
        elif member and parameter.may_be_implied and found.logged.turn.is_first:
            found.implied.append((parameter, member))
        else:
            faults.append(f"{parameter.name}={value!r} is not in it")
    return faults


def _may_be_unsaid(parameter: Parameter, member: str) -> bool:
    """Models fill in `false` for an option that nobody spoke of."""
    is_optional = parameter.presence != Presence.REQUIRED and not parameter.default
    return is_optional and parameter.type == "boolean" and member == "false"


class _Cues:
    """A tagger learns a value from words, so an implied one is hung on a word that the logs have with it alone."""

    def __init__(self, labelled: list[_Labelled]) -> None:
        # Each counts sentences: of a function, with a member, with a word, and with both.
        self._total = Counter[str]()
        self._with_member = Counter[tuple[str, tuple[str, str]]]()
        self._with_word = Counter[tuple[str, str]]()
        self._with_both = Counter[tuple[str, tuple[str, str], str]]()
        # A sentence that comes again is no further evidence.
        distinct = {(each.function, frozenset(each.members), frozenset(each.free_words())) for each in labelled}
        for function, members, words in distinct:
            self._total[function] += 1
            self._with_member.update((function, member) for member in members)
            self._with_word.update((function, word) for word in words)
            self._with_both.update((function, member, word) for member in members for word in words)

    def find(self, labelled: _Labelled, parameter: Parameter, member: str) -> Place | None:
        function, value, words = labelled.function, (parameter.name, member), labelled.free_words()
        uses = Counter({word: self._with_both[function, value, word] for word in words})
        loyal = [(word, count) for word, count in uses.most_common() if count == self._with_word[function, word]]
        if not loyal:
            return None
        (word, count), *rivals = loyal
        is_tied = any(other == count for _, other in rivals)
        # A word that meant nothing would be as common in the other sentences. Would even one of them have had it?
        with_value = self._with_member[function, value]
        may_be_chance = count * (self._total[function] - with_value) < with_value
        is_too_rare = count == 1 and _may_be_unsaid(parameter, member)
        return None if is_tied or may_be_chance or is_too_rare else words[word]


def _flat(arguments: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each value by its slot's name. One that is null or empty was not said."""
    for name, value in arguments.items():
        members = {f"{name}.{key}": each for key, each in value.items()} if isinstance(value, dict) else {name: value}
        for slot, member in members.items():
            items = member if isinstance(member, list) else [member]
            yield from ((slot, item) for item in items if item is not None and item != "")


def _inferred(name: str, calls: list[LoggedCall]) -> Function:
    """For a function that nothing defines: the types that its calls show, and nothing required."""
    types: dict[str, set[str | None]] = defaultdict(set)
    lists = set()
    for call in calls:
        for key, value in call.arguments.items():
            if not isinstance(value, dict) and key.isprintable() and key:
                types[key].update(json_type(each) for _, each in _flat({key: value}))
                lists.update([key] * isinstance(value, list))
    parameters = []
    for key, seen in types.items():
        sole = "number" if seen == {"integer", "number"} else next(iter(seen)) if len(seen) == 1 else None
        choices = (False, True) if sole == "boolean" else ()
        parameters.append(with_kind(Parameter(key, sole or "string", choices=choices, is_list=key in lists)))
    return Function(name, parameters=tuple(parameters))


def _with_formats(function: Function, calls: list[LoggedCall]) -> Function:
    """A string that is a date or a time in every call has that format, even if its schema says so only in prose."""
    values = defaultdict(list)
    for call in calls:
        for name, value in _flat(call.arguments):
            values[name].append(str(value))

    def with_format(parameter: Parameter) -> Parameter:
        logged = values[parameter.name]
        if logged and parameter.type == "string" and not parameter.format:
            for name, pattern in _FORMATS.items():
                if all(re.fullmatch(pattern, each) for each in logged):
                    return with_kind(replace(parameter, format=name))
        return parameter

    return replace(function, parameters=tuple(map(with_format, function.parameters)))
