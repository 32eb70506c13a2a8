"""Intents that `soda train --with` adds to the user's own."""

from collections.abc import Sequence

from soda.data.dataset import Dataset, Note, is_unrelated
from soda.data.example import Example
from soda.data.model_labelled import FROM_CONFIRM, wording
from soda.errors import SettingError
from soda.locales.confirm import confirm_languages, confirm_sentences

READY_MADE = ("confirm",)
_TOPIC = "ready-made intents beside your own"


def check_ready_made(names: Sequence[str]) -> None:
    for name in names:
        if name not in READY_MADE:
            raise SettingError(f"There are no ready-made intents called {name!r}. There are: {', '.join(READY_MADE)}.")


def add_confirm(dataset: Dataset, language: str) -> None:
    """Adds yes, no and cancel to the training sentences. Where the user has labelled the same words, theirs count."""
    if language not in confirm_languages():
        cure = "Write sentences of your own for yes, no and cancel."
        raise SettingError(f"--with confirm is in {', '.join(confirm_languages())}, and not in {language}. {cure}")
    examples = dataset.examples("train")
    if all(example.intent is None or is_unrelated(example.intent) for example in examples):
        raise SettingError("--with confirm adds intents, and the data has none. Label its sentences with one.")
    labelled = {wording(example.text): example for example in examples}
    added = []
    for usual_name, texts in confirm_sentences(language).items():
        shared = [labelled[wording(text)] for text in texts if wording(text) in labelled]
        name = _name_for(usual_name, examples, shared, dataset.notes)
        for example in {example.intent: example for example in shared if example.intent != name}.values():
            message = f"{example.text!r} stays {example.intent}, so sentences like it may be that or {name}."
            dataset.notes.append(Note(_TOPIC, message, example.origin))
        new = (text for text in texts if wording(text) not in labelled)
        added += [Example(text, name, origin=FROM_CONFIRM, model_labelled=True) for text in new]
    dataset.splits.get("train", dataset.unsplit).extend(added)


def _name_for(usual_name: str, examples: Sequence[Example], shared: Sequence[Example], notes: list[Note]) -> str:
    """An intent of the user's own with that name gets the sentences too, if it means the same."""
    intents = sorted({example.intent for example in examples if example.intent})
    users = next((intent for intent in intents if intent.casefold() == usual_name), None)
    if users is None:
        return usual_name
    # "Never mind" must not cancel an order.
    has_slots = any(example.slots for example in examples if example.intent == users)
    if usual_name != "cancel" or (not has_slots and any(example.intent == users for example in shared)):
        return users
    name = f"confirm_{usual_name}"
    notes.append(Note(_TOPIC, f"Your {users} looks like a command of its own, so the ready-made one is {name}."))
    return name
