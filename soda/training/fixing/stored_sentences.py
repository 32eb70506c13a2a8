"""A training sentence as its training folder stores it, with the place that it was read from."""

from typing import Any

from soda.data.example import Example, Origin, Span


def as_record(example: Example) -> dict[str, Any]:
    record = {
        "text": example.text,
        "intent": example.intent,
        "slots": [[span.name, span.role, span.start, span.end] for span in example.slots],
        "origin": example.origin and [example.origin.file, example.origin.line],
        "model_labelled": example.model_labelled,
    }
    return {name: value for name, value in record.items() if value}


def from_record(record: dict[str, Any]) -> Example:
    return Example(
        record["text"],
        record.get("intent"),
        tuple(Span(name, start, end, role=role) for name, role, start, end in record.get("slots", ())),
        Origin(*record["origin"]) if "origin" in record else None,
        model_labelled=record.get("model_labelled", False),
    )
