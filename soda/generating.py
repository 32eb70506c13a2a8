"""`soda.generate`: from functions or a few examples to many sentences, written by a language model."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeGuard

from soda.data.dataset import UNRELATED, Note
from soda.data.example import Example, Origin
from soda.data.generating.endpoint import KEY_VARIABLE, Endpoint
from soda.data.generating.folder import PromptFolder
from soda.data.generating.intents import describe_intents, training_sentences
from soda.data.generating.lookalikes import reads_like
from soda.data.generating.prompts import MOST_EXAMPLES, Prompt, write_prompts
from soda.data.generating.replies import ReplyReader
from soda.data.reading import files_given
from soda.data.reading.declared_functions import NO_SENTENCES, NOT_LABELLED
from soda.data.reading.given import Data, Location, read_given
from soda.data.writing import generated_text, is_generated
from soda.errors import DataError, EndpointError, SettingError
from soda.files import check_output, write_atomically
from soda.locales.tags import checked_locale

PER_INTENT, MOST_PER_INTENT = 100, 10_000
_FLAGGED = "sentences that read like another intent"


@dataclass(frozen=True)
class Generated:
    path: Path | None  # None while no prompt has a reply
    examples: Sequence[Example] = field(repr=False)
    unanswered: Sequence[Path]  # the files of the prompts that have no reply yet
    dropped: dict[str, int]  # lines, by what was wrong with them
    notes: Sequence[Note] = field(repr=False)  # the warnings that `soda data generate` prints


def generate(
    data: Data,
    output: Location,
    *,
    per_intent: int = PER_INTENT,
    locale: str | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
    prompts: Location | None = None,
    text_column: str | None = None,
    intent_column: str | None = None,
    quiet: bool = False,
) -> Generated:
    """Writes model-labelled sentences to `output`, as `soda data generate` does. Each flag is the argument of its name.

    `data` is what `soda.train` takes, with functions, sentences or both. It prints what it sends and its progress to
    standard error, and with `quiet` nothing.
    """
    output = Path(output)
    _check_settings(output, per_intent, llm, llm_model, prompts)
    locale = None if locale is None else checked_locale(locale)
    given = [data] if isinstance(data, str | os.PathLike) else data if isinstance(data, list | tuple) else []
    inputs = files_given([each if isinstance(each, str) else Path(each) for each in given if _is_location(each)])
    check_output(output, "a file of generated sentences", is_generated, inputs)
    dataset = read_given(data, text_column=text_column, intent_column=intent_column, locale=locale)
    locale = locale or dataset.locale
    intents = describe_intents(dataset)
    if not any(intent.name or intent.slots for intent in intents):
        raise DataError("The data has no functions, and no labelled training sentences of your own. Give either.")

    def tell(news: str) -> None:
        if not quiet:
            print(news, file=sys.stderr, flush=True)

    asked = write_prompts(intents, per_intent, locale)
    folder = PromptFolder(Path(prompts) if prompts else output.with_name(f".{output.name}.replies"), asked, inputs)
    # That a function lacks sentences is the reason for this run.
    notes = [note for note in dataset.notes if note.topic not in (NO_SENTENCES, NOT_LABELLED)]
    if llm and llm_model:
        with closing(Endpoint(llm, llm_model, tell)) as endpoint:
            _ask_endpoint(endpoint, asked, folder, tell)
    else:
        notes += _lay_out_prompts(asked, folder)

    unanswered = [folder.prompt_file(prompt) for prompt in asked if not folder.has_reply(prompt)]
    if prompts and len(unanswered) == len(asked):
        return Generated(None, [], unanswered, {}, notes)
    reader = ReplyReader(dataset.everything(), locale)
    for prompt in filter(folder.has_reply, asked):
        reader.read(prompt, folder.reply(prompt), str(folder.reply_file(prompt)))
    examples = reader.examples
    if not examples:
        causes = "".join(f"\n  {note}" for note in reader.notes[:3])
        raise DataError(f"{folder.path}: No reply has a usable sentence. Delete them, or try another model.{causes}")

    flagged = reads_like(examples, training_sentences(dataset))
    write_atomically(output, generated_text(examples, output, locale, flagged).encode())
    notes += reader.notes + _shortfalls(asked, examples)
    notes += [
        Note(_FLAGGED, f"{each.text!r} is kept as {each.intent!r}, and reads like {other!r}.", each.origin)
        for each, other in flagged.items()
    ]
    return Generated(output, examples, unanswered, dict(Counter(note.topic for note in reader.notes)), notes)


def _is_location(item: object) -> TypeGuard[Location]:
    return isinstance(item, str | os.PathLike)


def _check_settings(
    output: Path, per_intent: int, llm: str | None, llm_model: str | None, prompts: Location | None
) -> None:
    if bool(llm) == bool(prompts) or bool(llm) != bool(llm_model):
        raise SettingError("Give either --llm URL with --llm-model NAME, or --prompts FOLDER.")
    if not isinstance(per_intent, int) or not 1 <= per_intent <= MOST_PER_INTENT:
        raise SettingError(f"--per-intent must be from 1 to {MOST_PER_INTENT:,}, not {per_intent!r}.")
    if output.suffix.lower() not in (".yml", ".yaml", ".jsonl"):
        raise SettingError(f"{output}: The extension tells the format. Use .yml or .jsonl.")


def _lay_out_prompts(prompts: Sequence[Prompt], folder: PromptFolder) -> list[Note]:
    folder.make()
    notes = []
    for prompt in prompts:
        if not folder.has_reply(prompt):
            write_atomically(folder.prompt_file(prompt), prompt.text().encode())
        elif folder.has_changed(prompt, prompt.text()):
            message = "The data has changed since. It is used all the same; delete it to get the new prompt."
            notes.append(Note("replies to earlier prompts", message, Origin(str(folder.reply_file(prompt)))))
    message = "It is not read. The reply to NAME.prompt.txt is NAME.reply.txt."
    return notes + [Note("files that answer no prompt", message, Origin(str(path))) for path in folder.strays(prompts)]


def _ask_endpoint(
    endpoint: Endpoint, prompts: Sequence[Prompt], folder: PromptFolder, tell: Callable[[str], None]
) -> None:
    def record(prompt: Prompt) -> str:
        """Another model is asked anew."""
        return f"To {endpoint.model}:\n\n{prompt.text()}"

    waiting = [each for each in prompts if not folder.has_reply(each) or folder.has_changed(each, record(each))]
    if len(waiting) < len(prompts):
        tell(f"{len(prompts) - len(waiting)} of {len(prompts)} prompts have their replies in {folder.path}.")
    if not waiting:
        return
    key = f"the key in {KEY_VARIABLE}" if endpoint.has_key else "no key"
    tell(f"Sending {len(waiting)} prompts to {endpoint.model} at {endpoint.url}, with {key}.")
    tell(f"They hold your functions, some listed values, and up to {MOST_EXAMPLES} training sentences of an intent.")
    folder.make()
    for number, prompt in enumerate(waiting, 1):
        tell(f"Asking {number}/{len(waiting)}: {prompt.name}")
        try:
            for reply in endpoint.replies(prompt):
                # In this order, a kill leaves no reply beside a prompt that it does not answer.
                write_atomically(folder.reply_file(prompt), reply.encode())
                write_atomically(folder.prompt_file(prompt), record(prompt).encode())
        except EndpointError as error:
            raise EndpointError(f"{error} The same command goes on from here.") from None


def _shortfalls(prompts: Sequence[Prompt], examples: Sequence[Example]) -> list[Note]:
    wanted = Counter[str | None]()
    for prompt in prompts:
        wanted[prompt.intent.name if prompt.intent else UNRELATED] += prompt.count
    kept = Counter(example.intent for example in examples)
    return [
        Note("intents with under half of their sentences", f"{intent or 'The data'} has {kept[intent]} of {count}.")
        for intent, count in wanted.items()
        if 2 * kept[intent] < count
    ]
