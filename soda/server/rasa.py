"""Answers in the shape of Rasa 3's POST /model/parse."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from pydantic_core import from_json

from soda.features.tokens import tokenize
from soda.runtime.parser import Parser
from soda.runtime.results import RankedIntent, Slot

_FALLBACK = "nlu_fallback"
# Every Rasa domain has these, with or without examples.
_BUILT_IN_INTENTS = frozenset({"restart", "back", "session_start", "out_of_scope", _FALLBACK})
# What a button sends in the place of a sentence: /intent@confidence{"entity": "value"}. The last two are optional.
_PAYLOAD = re.compile(r"\s*/(?P<intent>[^@{]+)(?:@(?P<confidence>\d+\.?\d*|\.\d+))?(?P<entities>\{.*\})?", re.DOTALL)
_EXTRACTOR = "SoDA"


def rasa_answer(parser: Parser, text: str) -> dict[str, Any]:
    tokens = [[token.start, token.end] for token in tokenize(text)]  # first, as it refuses text past the limits
    ranking, entities = _read_payload(text, parser.intents) or _parse(parser, text)
    intents = _base_intents(ranking)
    answer = {
        "text": text,
        "intent": intents[0] if intents else {"name": None, "confidence": 0.0},
        "intent_ranking": intents,
        "entities": entities,
        "text_tokens": tokens,
    }
    if ranking and _is_retrieval(ranking[0].intent):
        answer["intent"] = intents[0] | {"full_retrieval_intent_name": ranking[0].intent}
    if bases := sorted({_base(name) for name in parser.intents if _is_retrieval(name)}):
        answer["response_selector"] = _response_selector(ranking, bases)
    return answer


def _parse(parser: Parser, text: str) -> tuple[list[RankedIntent], list[dict[str, Any]]]:
    """Rasa's answer has no place for further commands, or for a value that is ruled out."""
    parse = parser.parse(text)
    fallback = [RankedIntent(_FALLBACK, parser.threshold)] if parse.rejected else []  # as its FallbackClassifier does
    return [*fallback, *parse.ranking], [_entity(slot) for slot in parse.slots if not slot.negated]


def _entity(slot: Slot) -> dict[str, Any]:
    role = {} if slot.role is None else {"role": slot.role, "confidence_role": slot.confidence}
    return {
        "entity": slot.name,
        "start": slot.start,
        "end": slot.end,
        "value": slot.value,
        "confidence_entity": slot.confidence,
        "extractor": _EXTRACTOR,
        **role,
    }


def _read_payload(text: str, intents: Collection[str]) -> tuple[list[RankedIntent], list[dict[str, Any]]] | None:
    """None for a sentence, and as in Rasa for an intent that is not known."""
    payload = _PAYLOAD.match(text)
    if payload is None:
        return None
    intent = payload["intent"].strip()
    if intent not in {*intents, *map(_base, intents), *_BUILT_IN_INTENTS}:
        return None
    confidence = min(float(payload["confidence"] or 1), 1.0)
    start, end = payload.span("entities")
    entities = [
        {"entity": name, "start": start, "end": end, "value": value, "confidence_entity": 1.0, "extractor": _EXTRACTOR}
        for name, given in _read_entities(payload["entities"] or "{}").items()
        for value in (given if isinstance(given, list) else [given])
    ]
    return [RankedIntent(intent, confidence)], entities


def _read_entities(written: str) -> dict[str, Any]:
    """As in Rasa, the intent stands even if its entities are not JSON."""
    try:
        entities: dict[str, Any] = from_json(written)  # unlike json.loads, it refuses lone surrogates and deep nesting
        json.dumps(entities, allow_nan=False)  # no answer can hold NaN, or a number as large as 1e999
    except ValueError:
        return {}
    return entities


def _is_retrieval(intent: str) -> bool:
    """Rasa's rules and stories know `smalltalk/ask_age` as `smalltalk`. The rest of the name picks the response."""
    base, _, response = intent.partition("/")
    return bool(base and response)


def _base(intent: str) -> str:
    return intent.partition("/")[0] if _is_retrieval(intent) else intent


def _base_intents(ranking: Sequence[RankedIntent]) -> list[dict[str, Any]]:
    """Each base name once, with the confidence of its best member, which is what the threshold was held to."""
    best: dict[str, float] = {}
    for each in ranking:
        best.setdefault(_base(each.intent), each.confidence)
    return [{"name": name, "confidence": confidence} for name, confidence in best.items()]


def _response_selector(ranking: Sequence[RankedIntent], bases: list[str]) -> dict[str, Any]:
    """Rasa looks for a selector named after the base intent, and then for the one named `default`."""
    retrieved = [each for each in ranking if _is_retrieval(each.intent)]
    groups = {base: [each for each in retrieved if _base(each.intent) == base] for base in bases}
    selectors = {name: _selector(group) for name, group in ({"default": retrieved} | groups).items() if group}
    return selectors | {"all_retrieval_intents": bases}


def _selector(ranking: Sequence[RankedIntent]) -> dict[str, Any]:
    """A model holds no responses: Rasa finds them in its domain, by `utter_action`."""
    ranked = [{"intent_response_key": each.intent, "confidence": each.confidence} for each in ranking]
    return {
        "response": ranked[0] | {"responses": None, "utter_action": f"utter_{ranking[0].intent}"},
        "ranking": ranked,
    }
