"""A parse in the shape of Rasa's POST /model/parse."""

from typing import Any

from soda.features.tokens import tokenize
from soda.runtime.results import Parse, Slot


def rasa_answer(parse: Parse, threshold: float) -> dict[str, Any]:
    ranking: list[dict[str, Any]] = [{"name": each.intent, "confidence": each.confidence} for each in parse.ranking]
    if parse.rejected:  # as Rasa's FallbackClassifier says it
        ranking.insert(0, {"name": "nlu_fallback", "confidence": threshold})
    return {
        "text": parse.text,
        "intent": ranking[0] if ranking else {"name": None, "confidence": 0.0},
        "intent_ranking": ranking,
        "entities": [_entity(slot) for slot in parse.slots],
        "text_tokens": [[token.start, token.end] for token in tokenize(parse.text)],
    }


def _entity(slot: Slot) -> dict[str, Any]:
    role = {} if slot.role is None else {"role": slot.role, "confidence_role": slot.confidence}
    return {
        "entity": slot.name,
        "start": slot.start,
        "end": slot.end,
        "value": slot.value,
        "confidence_entity": slot.confidence,
        "extractor": "SoDA",
        **role,
    }
