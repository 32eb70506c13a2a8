"""Takes what a user said, and the calls that answered it, from one row of a log."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from soda.data.example import Origin, tidy_name
from soda.data.reading.documents import Node, parse_json
from soda.data.reading.formats.functions import answers
from soda.data.reading.formats.functions.definitions import unpacked

_HISTORIES = ("messages", "contents", "input")  # OpenAI's and Anthropic's, Gemini's, and that of OpenAI's Responses
_CALL_FIELDS = ("function", "function_call", "functionCall")
_ARGUMENT_FIELDS = ("arguments", "args", "input", "parameters")
_CALL_START, _CALL_END, _RESULT_START = "<tool_call>", "</tool_call>", "<tool_response>"  # Hermes's and Qwen's


class LoggedCall(NamedTuple):
    name: str
    arguments: dict[str, Any]


@dataclass
class Turn:
    text: str
    origin: Origin
    is_first: bool = True
    answers_question: bool = False
    calls: list[LoggedCall] = field(default_factory=list)
    answer: str = ""  # all that the assistant wrote
    is_declined: bool = False  # it got no call, and a plain refusal


def recognizes(row: Node) -> bool:
    is_query = "query" in row and "answers" in row and "text" not in row
    return is_query or is_chat(row) or any(is_chat(row.get(key)) for key in _HISTORIES)


def is_chat(node: Node) -> bool:
    """A list of messages."""
    return "role" in node.first() and any(key in node.first() for key in ("content", "parts"))


def turns(row: Node) -> list[Turn]:
    if chat := next(filter(is_chat, (row, *map(row.get, _HISTORIES))), None):
        return _turns_of_chat(chat)
    calls = [_call(each) for each in unpacked(row["answers"]).one_or_more() if each]
    return [Turn(row["query"].text(), row.origin, calls=calls, is_declined=not calls)]


def _turns_of_chat(messages: Node) -> list[Turn]:
    found: list[Turn] = []
    was_asked = False
    for message in messages:
        role, text = (message["role"].optional_text() or "").strip().lower(), _text(message)
        if role == "user" and text and not text.startswith(_RESULT_START):
            # After a call, a question is a courtesy, as in "Anything else?".
            answers_question = was_asked and not found[-1].calls
            found.append(Turn(text, message.origin, is_first=not found, answers_question=answers_question))
            was_asked = False
        elif found and role in ("assistant", "model", ""):
            turn = found[-1]
            turn.calls += map(_call, list(_calls_in(message)) or _calls_written_in(text, message.origin))
            turn.answer = f"{turn.answer} {text}".strip()
            was_asked = answers.asks(text) if text else was_asked
    if not found and any(call for message in messages for call in _calls_in(message)):
        raise messages.error("The chat has a call, but no text with the role 'user'.")
    for turn in found:
        turn.is_declined = not turn.calls and answers.declines(turn.answer)
    # A refusal may have been a way to ask for more, which shows in the call that comes next.
    for turn, following in pairwise(found):
        if turn.is_declined and following.calls:
            turn.is_declined = False
    return found


def _parts(message: Node) -> list[Node]:
    return message["parts" if "parts" in message else "content"].one_or_more()


def _text(message: Node) -> str:
    pieces = (part if isinstance(part.value, str) else part.get("text") for part in _parts(message))
    return " ".join(piece.text() for piece in pieces if piece).strip()


def _calls_in(message: Node) -> Iterator[Node]:
    yield from message["tool_calls"]
    for part in [message, *_parts(message)]:
        if part.get("type").value in ("tool_use", "function_call") or any(part.get(key) for key in _CALL_FIELDS):
            yield part


def _calls_written_in(text: str, origin: Origin) -> list[Node]:
    bodies = (rest.partition(_CALL_END)[0].strip() for rest in text.split(_CALL_START)[1:])
    return [parse_json(body, origin) for body in bodies if body.startswith("{")]


def _call(node: Node) -> LoggedCall:
    call = next((node[key] for key in _CALL_FIELDS if node.get(key)), node)
    arguments = unpacked(next((call[key] for key in _ARGUMENT_FIELDS if key in call), call["arguments"]))
    values = {name: each.value for name, each in arguments.fields().items()} if arguments else {}
    return LoggedCall(tidy_name(call["name"].text()), values)
