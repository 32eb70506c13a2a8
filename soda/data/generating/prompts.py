"""Words the requests for sentences. Each stands alone, so that it can be pasted into a new chat."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar
from zlib import crc32

from soda.data.dataset import UNRELATED
from soda.data.example import Example, Span
from soda.data.functions import Parameter, Presence, choice_text
from soda.data.generating.intents import IntentBrief, SlotBrief
from soda.data.kinds import Kind

Item = TypeVar("Item")

MOST_LINES = 50  # in one reply; past that, models repeat themselves
MOST_EXAMPLES = 64  # of the user's sentences of an intent, in one prompt
_REJECTED_SHARE = 1 / 3  # sentences to reject, for each that is to be understood
_MOST_NEIGHBOURS = 40
_MOST_MEMBERS = 60
_EXAMPLES_OF_NEIGHBOURS = 3

_KINDS = {
    Kind.NUMBER: "a number, in digits or in words",
    Kind.ORDINAL: "a position, such as first or 3rd",
    Kind.PERCENT: "a percentage; mark its sign or word too",
    Kind.DURATION: "a length of time in any unit; mark the unit too",
    Kind.TIME: "a time of day, as people say it",
    Kind.DATE: "a day, as people say it",
    Kind.MONEY: "an amount of money; mark the currency too",
    Kind.QUANTITY: "an amount; mark its unit too",
    Kind.INTERVAL: "a stretch of time with a start or an end",
    Kind.RECURRENCE: "how often, such as every Monday",
}
# Prompts know nothing of each other's replies, so each leans another way.
_LEANINGS = (
    "the commonest ways to say it",
    "less obvious wordings: other verbs, indirect requests, and the slots in other orders",
    "hurried users: fragments, bare keywords, slang, and a typo now and then",
    "talkative users, who give a reason or some context first",
    "rare and long values, and users who are not native speakers",
)
_FORM = 'Reply with one code block and nothing else. In it, write one sentence a line, each after "- ".'


@dataclass(frozen=True)
class Prompt:
    name: str  # fit for a file
    intent: IntentBrief | None  # None for sentences to reject
    count: int
    template: str  # with COUNT in its first line

    def text(self, count: int | None = None) -> str:
        return self.template.replace("COUNT", str(count or self.count), 1)


def write_prompts(intents: Sequence[IntentBrief], per_intent: int, locale: str | None) -> list[Prompt]:
    language = _language(locale, any(intent.examples for intent in intents))
    stems = _file_stems([intent.name or "sentences" for intent in intents])
    prompts = [
        Prompt(f"{stem}-{number + 1}", intent, count, _for_intent(intent, intents, language, number))
        for intent, stem in zip(intents, stems, strict=True)
        for number, count in enumerate(_shares(per_intent))
    ]
    if intents[0].name is not None:
        counts = _shares(math.ceil(max(len(intents), 3) * per_intent * _REJECTED_SHARE))
        for number, count in enumerate(counts):
            near = intents[number % len(intents) :: len(counts)]
            template = _for_rejection(near, intents, language, number)
            prompts.append(Prompt(f"{UNRELATED}-{number + 1}", None, count, template))
    return prompts


def _shares(total: int) -> list[int]:
    parts = math.ceil(total / MOST_LINES)
    return [(total + part) // parts for part in reversed(range(parts))]


def _file_stems(names: Sequence[str]) -> list[str]:
    """Different on a disk that ignores case too, and the same whatever other intents are added."""
    stems = [re.sub(r"[^\w-]", "_", name)[:60] for name in names]
    folded = [stem.casefold() for stem in stems]
    return [
        stem if stem == name and folded.count(stem.casefold()) == 1 else f"{stem}-{crc32(name.encode()):08x}"
        for name, stem in zip(names, stems, strict=True)
    ]


def _language(locale: str | None, has_examples: bool) -> str:
    if locale:
        return f"Write in the language of the locale {locale}, with the names, places and units that are usual there."
    return "Write in the language of the examples." if has_examples else "Write in English."


def _for_intent(intent: IntentBrief, intents: Sequence[IntentBrief], language: str, number: int) -> str:
    rng = Random(f"{intent.name} {number}")
    subject = f"that mean {intent.name}" if intent.name else "like the examples below"
    parts = [
        f"Write COUNT different sentences {subject}, as real users say or type them to an app. "
        "They will train a small model to understand commands."
    ]
    if intent.description:
        parts.append(f"What {intent.name} does: {_one_line(intent.description, 1000)}")
    if intent.slots:
        parts.append(_listing("Its slots:", (f"{label}: {_about(slot, rng)}" for label, slot in intent.slots.items())))
    if intent.examples:
        shown = _some(intent.examples, MOST_EXAMPLES, rng)
        heading = "Real examples. Follow their tone and their way of marking, but copy none:"
        parts.append(_listing(heading, (_marked(example, intent) for example in shown)))
    if others := _some([each for each in intents if each is not intent], _MOST_NEIGHBOURS, rng):
        parts.append(_listing("The app also has these. No sentence may mean one of them:", map(_summary, others)))
    rules = [
        language,
        "Vary the wording and the length, from two words to twenty. Mix commands, questions and wishes.",
        "Write some as typed, and some as a speech recogniser does: in lower case, with no punctuation, "
        "and with numbers as words.",
        f"This time, lean toward {_LEANINGS[number % len(_LEANINGS)]}.",
        "Each sentence asks for one thing, and is not negated unless that is its meaning.",
        *_marking_rules(intent),
    ]
    return "\n\n".join([*parts, _listing("Rules:", rules), _FORM]) + "\n"


def _marking_rules(intent: IntentBrief) -> Iterator[str]:
    if not intent.slots:
        return
    yield "Mark every slot that a sentence has as [words](slot), with only the slots above. Marks do not nest."
    yield "Mark just the value, without the words that lead up to it. Mark each item of a list by itself."
    yield "Use every slot, in many combinations. Leave out each in some sentences, required ones too, and all in a few."
    yield "Use many different, realistic values, and hardly any twice."
    parameters = [slot.parameter for slot in intent.slots.values() if slot.parameter and slot.parameter.choices]
    if any(parameter.type != "boolean" for parameter in parameters):
        yield "Where a slot has fixed values, use each. Mark another name for one as [words](slot=value)."
    if any(parameter.may_be_implied for parameter in parameters):
        yield (
            "If a fixed value, or true or false, is meant but not named, mark the few words that imply it as "
            "[words](slot~value), as in: [mute](sound~false) it. Write plenty of those, where they are natural."
        )


def _for_rejection(near: Sequence[IntentBrief], intents: Sequence[IntentBrief], language: str, number: int) -> str:
    rng = Random(number)
    others = _some([each for each in intents if each not in near], _MOST_NEIGHBOURS, rng)
    names = ", ".join(str(each.name) for each in near)
    sorts = [
        "Three in five are near misses: requests from the same field, and with the same words, "
        "for something that the app cannot do. Think of all else that its users may want, "
        "and ask for each thing in two or three ways.",
        "One in five is a request above that is negated, or a remark that it was done, and so asks for nothing.",
        "The rest are questions about those things that none of the above answers, and a little small talk.",
        f"This time, stay near to: {names}.",
        "Check each against the list. If the app should act on it, even in part, leave it out.",
        f"{language} Vary the length, and write some in lower case without punctuation. Mark nothing.",
    ]
    parts = [
        "Write COUNT different sentences that an app must reject, though they sound like what it understands. "
        "They will teach a small model when to do nothing.",
        _listing("The app can do only these things:", map(_summary, [*near, *others])),
        _listing("Rules:", sorts),
        _FORM,
    ]
    return "\n\n".join(parts) + "\n"


def _about(slot: SlotBrief, rng: Random) -> str:
    facts = [_KINDS[slot.kind]] if slot.kind else []
    if slot.parameter:
        facts = _about_parameter(slot.parameter, facts, rng)
    if slot.listed:
        facts.append(f"such as {', '.join(_one_line(text, 60) for text in slot.listed)}")
    return "; ".join(facts) or "as in the examples"


def _about_parameter(parameter: Parameter, of_kind: list[str], rng: Random) -> list[str]:
    facts = [_one_line(parameter.description, 400).rstrip(".")] if parameter.description else []
    if parameter.type == "boolean":
        facts.append("true or false")
    elif parameter.choices:
        members = _some(list(map(choice_text, parameter.choices)), _MOST_MEMBERS, rng)
        facts.append(f"fixed values, said as plain words: {', '.join(members)}")
    else:
        facts += ["a day with a time, as people say it"] if parameter.format == "date-time" else of_kind or ["text"]
    if parameter.type in ("integer", "number") and not parameter.unit_milliseconds:
        limits = {"at least": parameter.least, "at most": parameter.most}
        facts += [f"{words} {limit:.6g}" for words, limit in limits.items() if limit is not None]
    facts += ["may be several"] * parameter.is_list
    return facts + ["required"] * (parameter.presence == Presence.REQUIRED)


def _summary(intent: IntentBrief) -> str:
    examples = [f'"{_one_line(each.text, 150)}"' for each in intent.examples[:_EXAMPLES_OF_NEIGHBOURS]]
    return f"{intent.name}: " + " ".join(filter(None, [_one_line(intent.description, 200), ", ".join(examples)]))


def _marked(example: Example, intent: IntentBrief) -> str:
    def label(span: Span) -> str:
        parameter = intent.slots[span.name].parameter if span.name in intent.slots else None
        if parameter is None:
            return span.label
        if parameter.member(span.role):
            return f"{span.name}~{span.role}"
        return f"{span.name}={span.value}" if parameter.choices and span.value else span.name

    marked, done = "", 0
    for span in example.slots:
        marked += f"{example.text[done : span.start]}[{example.text[span.start : span.end]}]({label(span)})"
        done = span.end
    return " ".join((marked + example.text[done:]).split())


def _listing(heading: str, items: Iterable[str]) -> str:
    return "\n".join([heading, *(f"- {item}" for item in items)])


def _one_line(text: str, most: int) -> str:
    return " ".join(text.split())[:most]


def _some(items: Sequence[Item], most: int, rng: Random) -> Sequence[Item]:
    return items if len(items) <= most else rng.sample(items, most)
