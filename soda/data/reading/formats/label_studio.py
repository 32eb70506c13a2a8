"""Label Studio's JSON and JSON-MIN exports: Labels are slots, and Choices or a Taxonomy is the intent."""

from soda.data.example import Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.doccano import one_intent

_TEXT_FIELDS = ("text", "utterance", "sentence", "query")
_INTENT_FIELDS = ("intent", "intents", "category", "choice", "choices", "label", "class", "topic", "sentiment")
_BOOKKEEPING = frozenset({"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"})


def recognizes(task: Node) -> bool:
    if "data" in task and isinstance(task["data"].value, dict):
        return True
    return "annotation_id" in task or any("labels" in field.first() for field in _lists(task))


def read(task: Node, into: Collector) -> None:
    if isinstance(task["data"].value, dict):
        _read_full(task, into)
    else:
        _read_minimal(task, into)


def _read_full(task: Node, into: Collector) -> None:
    done = [each for each in task["annotations"] or task["completions"] if not each["was_cancelled"].flag()]
    if not done:
        into.note("tasks left out", "It was skipped, or has no annotation yet.", task.origin)
        return
    chosen = max(reversed(done), key=lambda each: each["ground_truth"].flag())
    if len(done) > 1:
        kept = "The ground truth" if chosen["ground_truth"].flag() else "The last"
        into.note("annotations left out", f"{kept} of the task's {len(done)} annotations is used.", task.origin)
    text = _text(task["data"], [name for result in chosen["result"] if (name := result["to_name"].optional_text())])
    spans: list[Span] = []
    choices: dict[str, list[str]] = {}
    for result in chosen["result"]:
        value, control = result["value"], result["from_name"].optional_text() or ""
        if "labels" in value and "start" in value:
            spans += _spans(value, text, into)
        elif "choices" in value and "start" not in value:
            choices.setdefault(control, []).extend(choice.text() for choice in value["choices"])
        elif "taxonomy" in value and "start" not in value:
            choices.setdefault(control, []).extend("/".join(map(Node.text, path)) for path in value["taxonomy"])
        else:
            kind = result["type"].optional_text()
            into.note("annotations left out", f"A result of type {kind!r} is no intent and no slot.", result.origin)
    named = [control for control in choices if "intent" in control.lower()] or list(choices)
    for control in sorted(choices.keys() - named):
        into.note_once("fields left out", f"The choices {control!r} are not read.", task.origin)
    intents = [intent for control in named for intent in choices[control]]
    into.add(text, one_intent(intents, task.origin, into), spans, task.origin)


def _read_minimal(task: Node, into: Collector) -> None:
    text = _text(task, [])
    fields = {name: field for name, field in task.fields().items() if name not in _BOOKKEEPING and field.value != text}
    spans = []
    for name, field in list(fields.items()):
        if "labels" in field.first():
            spans += [span for region in fields.pop(name) for span in _spans(region, text, into)]
    named = [name for name in _INTENT_FIELDS if name in fields] or (list(fields) if len(fields) == 1 else [])
    intents = []
    if named and (choice := fields.pop(named[0])):
        if isinstance(choice.value, dict):
            choice = choice["choices"]
        intents = [each.text() for each in choice] if isinstance(choice.value, list) else [choice.text()]
    for name in fields:
        into.note_once("fields left out", f"The field {name!r} is not read, here or further down.", task.origin)
    into.add(text, one_intent(intents, task.origin, into), spans, task.origin)


def _lists(task: Node) -> list[Node]:
    return [task[name] for name, value in task.value.items() if isinstance(value, list)]


def _text(data: Node, targets: list[str]) -> str:
    texts = {name: field for name, field in data.fields().items() if isinstance(field.value, str)}
    others = texts.keys() - _BOOKKEEPING - {*_INTENT_FIELDS}
    for name in (*targets, *_TEXT_FIELDS, *(others if len(others) == 1 else ())):
        if name in texts:
            return texts[name].text()
    raise data.error(f"None of the fields {sorted(texts)} is plainly the sentence. Name that one 'text'.")


def _spans(region: Node, text: str, into: Collector) -> list[Span]:
    start, end = region["start"].integer(), region["end"].integer()
    # Label Studio writes a line break in a region's text as a backslash and an n.
    words = (region["text"].optional_text() or text[start:end]).replace("\\n", "\n").split()
    if text[start:end].replace("\\n", "\n").split() != words:
        # A browser counts an emoji as two.
        units = text.encode("utf-16-le")
        start, end = (len(units[: 2 * offset].decode("utf-16-le", "ignore")) for offset in (start, end))
        if text[start:end].split() != words:
            message = f"{' '.join(words)!r} does not stand at its offsets."
            into.note("slots outside the text left out", message, region.origin)
            return []
    return [Span(name.text(), start, end) for name in region["labels"]]
