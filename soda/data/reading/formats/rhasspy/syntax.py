"""Turns Rhasspy's `turn (on|off){state} [the] <Lights.lamp> in $rooms{room}` into a template's parts."""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from soda.data.example import Origin
from soda.data.kinds import Kind
from soda.data.reading.collector import Collector
from soda.data.reading.source import Opener
from soda.data.reading.templates import brackets
from soda.data.reading.templates.parts import Blank, Group, Order, Part, within_limits
from soda.data.reading.templates.ranges import numbers_of
from soda.data.reading.templates.rules import Rules
from soda.data.reading.templates.wordings import MOST_WORDINGS, wordings
from soda.locales.tags import language_of

_TOKEN = re.compile(
    r"""
    \{ (?P<tag> [^{}]* ) \}
    | < (?P<rule> [^<>]* ) >
    | [()\[\]|]
    | (?P<attached> (?<=[)\]>]) (?=[:!]) )?                        # as in (den | study):den
      (?=[^\s()\[\]|{}<>]) (?P<said> [^\s()\[\]|{}<>:!]* )
      (?: : (?: \( (?P<meant_words> [^()]* ) \) | (?P<meant> [^\s()\[\]|{}<>!]* ) ) )?
      (?P<converters> ![^\s()\[\]|{}<>]* )?
    | (?P<stray> [{}<>] )
    """,
    re.VERBOSE,
)
_NOTATION = brackets.Notation(_TOKEN, optional="[", separator="|")
_RANGE = re.compile(r"(-?\d{1,18})\.\.(-?\d{1,18})(?:,(\d{1,18}))?")
_NUMBER_PROGRAM = re.compile(r"\$rhasspy/number,(-?\d{1,18}),(-?\d{1,18})(?:,(\d{1,18}))?")
_NUMBER = "rhasspy/number"
_PLAIN_CONVERTERS = ("", "int", "float")  # which change a value's type and no more
_ENGLISH_LISTS = {
    "rhasspy/days": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),
    "rhasspy/months": "January February March April May June July August September October November December".split(),
}
_WORDINGS_PER_LINE = 8  # of a slot file, on average, that are kept as listed values


class Line(NamedTuple):
    text: str
    intent: str  # whose rules it may name without a prefix
    origin: Origin


class Compiler:
    def __init__(self, rules: Mapping[str, Line], opener: Opener, into: Collector) -> None:
        self._definitions = rules
        self._opener = opener
        self._into = into
        self._rules = Rules()
        self._most_wordings = MOST_WORDINGS
        self._listed: set[tuple[str, str | None, Part]] = set()

    def compile(self, line: Line) -> Group:
        self._into.refuse_long(line.text, line.origin, marked=True)
        return brackets.parse(line.text.replace("\\[", "["), _NOTATION, partial(self._add_token, line), line.origin)

    def _add_token(self, line: Line, token: re.Match[str], parts: list[Part]) -> None:
        """Keeps each token as one part, since a tag or a substitution applies to the last."""
        if token["stray"]:
            raise brackets.BrokenTemplateError(f"{line.text!r} has a {token['stray']} without its other half.")
        if token["rule"] is not None:
            parts.append(self._rule(token["rule"].strip(), line))
        elif token["tag"] is not None:
            if not parts:
                raise brackets.BrokenTemplateError(f"In {line.text!r}, no words stand before {token[0]}.")
            parts[-1] = self._tagged(parts[-1], token["tag"], line.origin)
        else:
            self._note_converters(token["converters"] or "", line.origin)
            if token["attached"] is None:
                parts.append(self._word(token["said"], line.origin))
            meant = token["meant"] if token["meant_words"] is None else token["meant_words"]
            if meant is not None and parts:
                parts[-1] = Group(Order.IN_TURN, [parts[-1]], value=meant)

    def _word(self, word: str, origin: Origin) -> Part:
        if bounds := _RANGE.fullmatch(word) or _NUMBER_PROGRAM.fullmatch(word):
            first, last = sorted((int(bounds[1]), int(bounds[2])))
            numbers = range(first, last + 1, max(int(bounds[3] or 1), 1))
            return _apart(Blank(None, _NUMBER, numbers_of(numbers, self._into.locales.current)))
        if word.startswith("$") and len(word) > 1:
            name = word[1:].partition(",")[0]  # a program's arguments follow
            return self._rules.get(f"${name}", partial(self._slot_file, name, origin), origin)
        return f" {word} "

    def _rule(self, reference: str, line: Line) -> Part:
        name = next((each for each in (f"{line.intent}.{reference}", reference) if each in self._definitions), None)
        if name is None:
            raise brackets.BrokenTemplateError(f"There is no rule <{reference}>. Also give the file that has it.")
        return self._rules.get(f"<{name}>", partial(self.compile, self._definitions[name]), line.origin)

    def _slot_file(self, name: str, used_at: Origin) -> Part:
        """Each of its lines is a template."""
        source = self._opener(f"slots/{name}") or self._opener(f"slots/{name}.txt")
        if source is None:
            return self._without_file(name, used_at)
        values = []
        for number, text in enumerate(source.lines(), 1):
            if text.strip() and not text.startswith("#"):
                with brackets.leaving_out_broken(source.at(number), self._into):
                    values.append(self.compile(Line(text, "", source.at(number))))
        self._most_wordings += _WORDINGS_PER_LINE * len(values)
        return within_limits(Group(Order.ONE_OF, values), used_at) if values else _apart(Blank(None, name))

    def _without_file(self, name: str, used_at: Origin) -> Part:
        locale = self._into.locales.current
        if name in _ENGLISH_LISTS and language_of(locale or "en") == "en":
            if locale is None:
                message = f"${name} is worded in English. For another language, add the file slots/{name}."
                self._into.note_once("languages assumed", message, used_at)
            return _apart(Group(Order.ONE_OF, _ENGLISH_LISTS[name]))
        message = f"slots/{name} is not among the data, and slot programs are not run. Give the profile's folder."
        self._into.note_once("value lists left out", message, used_at)
        return _apart(Blank(None, name))

    def _tagged(self, part: Part, tag: str, origin: Origin) -> Part:
        """`tag` is name:value!converter, of which the last two are optional."""
        tag, _, converters = tag.partition("!")
        self._note_converters(converters, origin)
        slot, _, written = (each.strip() for each in tag.partition(":"))
        if not slot:
            raise brackets.BrokenTemplateError(f"The tag {{{tag}}} has no name.")
        value = written.removeprefix("(").removesuffix(")") or None
        tagged = within_limits(Group(Order.IN_TURN, [part], slot, value), origin)
        if (slot, value, part) not in self._listed:
            self._listed.add((slot, value, part))
            self._list_values(slot, tagged, origin)
        return tagged

    def _list_values(self, slot: str, tagged: Group, origin: Origin) -> None:
        inner = _descendants(tagged)
        blanks = [part for part in inner if isinstance(part, Blank)]
        for type_name in sorted({blank.type_name for blank in blanks} - {_NUMBER}):
            self._into.vocabulary.declare(slot, type_name, origin)
        if tagged.value is None and _may_be_number(tagged):
            self._into.vocabulary.declare_kind(slot, Kind.NUMBER, origin)
        if others := sorted({part.slot for part in inner if isinstance(part, Group) and part.slot}):
            message = f"{', '.join(others)} within {slot!r}: a word takes only one label."
            self._into.note_once("overlapping slots left out", message, origin)
        entries = wordings(tagged, self._most_wordings)
        if len(entries) > self._most_wordings:
            self._into.note("wordings left out", f"The first {self._most_wordings:,} of {slot!r} are listed.", origin)
        if entries:
            self._into.vocabulary.add_list(slot, entries[: self._most_wordings], origin)
        elif not blanks:
            self._into.note_fixed_slots({slot: tagged.value or ""}, origin)

    def _note_converters(self, converters: str, origin: Origin) -> None:
        for name in converters.split("!"):
            if name not in _PLAIN_CONVERTERS:
                self._into.note_once("converters left out", f"Values are given without !{name}.", origin)


def _apart(part: Part) -> Group:
    """In Rhasspy, every token is a word of its own."""
    return Group(Order.IN_TURN, [" ", part, " "])


def _descendants(group: Group) -> set[Part]:
    found: set[Part] = set()
    waiting = list(group.parts)
    while waiting:
        if (part := waiting.pop()) not in found:
            found.add(part)
            waiting += part.parts if isinstance(part, Group) else ()
    return found


def _may_be_number(group: Group) -> bool:
    """Whether one of its wordings is a number of a range, and no more."""
    seen: set[Part] = set()
    waiting: list[Part] = [group]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Blank) and part.type_name == _NUMBER:
            return True
        if isinstance(part, Group) and part not in seen:
            seen.add(part)
            inner = [each for each in part.parts if each != " "]
            if part.order is Order.ONE_OF or len(inner) == 1:
                waiting += inner
    return False
