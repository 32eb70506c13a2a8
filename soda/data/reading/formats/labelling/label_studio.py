"""Label Studio's JSON and JSON-MIN exports: Labels are slots, and Choices or a Taxonomy is the intent."""

from soda.data.example import Span
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.labelling.doccano import one_intent
from soda.data.reading.offsets import from_utf16

_TEXT_FIELDS = ("text", "utterance", "sentence", "query")
_INTENT_FIELDS = (
    "intent",
    "intents",
    "category",
    "choice",
    "choices",
    "label",
    "class",
    "topic",
    "sentiment",
    "taxonomy",
)
_BOOKKEEPING = frozenset({"id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"})


def recognizes(task: Node) -> bool:
    if "data" in task and isinstance(task["data"].value, dict):
        return True
    return "annotation_id" in task or _has_regions(task)


def read(task: Node, into: Collector) -> None:
    if isinstance(task["data"].value, dict):
        _read_full(task, into)
    else:
        _read_rivals([task], into)


def recognizes_minimal(rows: Node) -> bool:
    return any("annotation_id" in row for row in rows)


def read_minimal(rows: Node, into: Collector) -> None:
    """JSON-MIN has a row for each annotation of a task, and one without labels for a task that has none."""
    tasks: dict[object, list[Node]] = {}
    for index, row in enumerate(rows):
        key = (row["id"].text_of_any(), _text(row, [])) if row["id"] else index
        tasks.setdefault(key, []).append(row)
    for task in tasks.values():
        _read_rivals(task, into)


def _read_rivals(rows: list[Node], into: Collector) -> None:
    done = [row for row in rows if row["annotation_id"] or _has_regions(row)]
    if chosen := _choose(done, "annotation_id", rows[0], into):
        _read_minimal(chosen, into)


def _choose(annotations: list[Node], id_field: str, task: Node, into: Collector) -> Node | None:
    """The ground truth, or else the newest."""
    if not annotations:
        into.note("tasks left out", "It was skipped, or has no annotation yet.", task.origin)
        return None

    def rank(annotation: Node) -> tuple[bool, str, int]:
        time = (annotation["updated_at"] or annotation["created_at"]).optional_text() or ""
        written = annotation[id_field].text_of_any().removesuffix(".0")
        # The oldest versions use ids that are no numbers.
        return annotation["ground_truth"].flag(), time, annotation[id_field].integer() if written.isdecimal() else 0

    chosen = max(reversed(annotations), key=rank)
    if len(annotations) > 1:
        kept = "The ground truth" if chosen["ground_truth"].flag() else "The newest"
        into.note("annotations left out", f"{kept} of the task's {len(annotations)} annotations is used.", task.origin)
    return chosen


def _read_full(task: Node, into: Collector) -> None:
    done = [each for each in task["annotations"] or task["completions"] if not each["was_cancelled"].flag()]
    chosen = _choose(done, "id", task, into)
    if chosen is None:
        return
    text = _text(task["data"], [name for result in chosen["result"] if (name := result["to_name"].optional_text())])
    spans: list[Span] = []
    choices: dict[str, list[str]] = {}
    for result in chosen["result"]:
        value, control = result["value"], result["from_name"].optional_text() or ""
        if "labels" in value and "start" in value:
            spans += _spans(value, text, into)
        elif ("choices" in value or "taxonomy" in value) and "start" not in value:
            choices.setdefault(control, []).extend(_choices(value))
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
    intents = _choices(fields.pop(named[0])) if named else []
    for name in fields:
        into.note_once("fields left out", f"The field {name!r} is not read, here or further down.", task.origin)
    into.add(text, one_intent(intents, task.origin, into), spans, task.origin)


def _has_regions(task: Node) -> bool:
    return any("labels" in task[name].first() for name, value in task.value.items() if isinstance(value, list))


def _choices(field: Node) -> list[str]:
    """One choice is plain text, several are {"choices": [...]}, and a taxonomy is [{"taxonomy": [[...]]}]."""
    if "taxonomy" in field:
        return ["/".join(map(Node.text, path.one_or_more())) for path in field["taxonomy"]]
    if isinstance(field.value, dict):
        return _choices(field["choices"])
    if isinstance(field.value, list):
        return [choice for each in field for choice in _choices(each)]
    return [field.text()] if field else []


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
        converted = from_utf16(text, Span("", start, end))
        start, end = converted.start, converted.end
        if text[start:end].split() != words:
            message = f"{' '.join(words)!r} does not stand at its offsets."
            into.note("slots outside the text left out", message, region.origin)
            return []
    return [Span(name.text(), start, end) for name in region["labels"]]
