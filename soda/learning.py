"""`soda.train`: from annotated sentences to a model that can parse, be scored, and be exported."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from soda.data.contradictions import contradictions
from soda.data.dataset import Note
from soda.data.example import Example
from soda.data.model_labelled import FROM_CONFIRM, generated, own
from soda.data.reading.given import Data, Location
from soda.data.ready_made import add_confirm, check_ready_made
from soda.data.unlabeled import read_unlabeled
from soda.errors import SettingError
from soda.loading import load, locate
from soda.locales.tags import checked_locale, language_of
from soda.runtime.parser import Parser
from soda.training.data import SlotTypes, as_assignments, read_training_data
from soda.training.plan import ENOUGH_TO_CALIBRATE, Plan, plan

LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Model:
    """A training folder. It is a path too, so `soda.load` and `soda.evaluate` take it."""

    folder: Path
    sentences: int  # that it learned from
    intents: tuple[str, ...] = field(repr=False)
    slots: tuple[str, ...] = field(repr=False)
    scores: Mapping[str, float]  # on held-out sentences; empty if there were too few to hold out any
    notes: Sequence[Note] = field(repr=False)  # the warnings that `soda train` prints

    def __fspath__(self) -> str:
        return os.fspath(self.folder)

    @cached_property
    def parser(self) -> Parser:
        """Runs the float32 network in TensorFlow. An export is many times faster."""
        return load(self.folder)

    def export(
        self,
        formats: str | Iterable[str] = ("soda", "tflite", "onnx"),
        *,
        precision: str = "int8",
        output: Location | None = None,
        threshold: float | None = None,
        suggest: str | Iterable[str] = (),
    ) -> list[Path]:
        """As `soda export`, and gives the paths written. Formats: "soda", "tflite", "onnx", "saved_model" and "web"."""
        from soda.export.exporter import export

        written = export(self.folder, formats, precision=precision, output=output, threshold=threshold, suggest=suggest)
        return [each.path for each in written]


def train(
    data: Data,
    folder: Location = "model",
    *,
    valid: Data | None = None,
    preset: str | None = None,
    locale: str | None = None,
    encoder: Location | None = None,
    from_: Location | None = None,
    with_: str | Sequence[str] = (),
    seed: int = 0,
    epochs: int | None = None,
    set: Mapping[str, object] | Sequence[str] = (),
    slot_types: SlotTypes = (),
    prefer: Mapping[str, str] | Sequence[str] = (),
    resume: bool = False,
    teacher: Location | None = None,
    unlabeled: Location | None = None,
    text_column: str | None = None,
    intent_column: str | None = None,
    quiet: bool = False,
    on_notes: Callable[[Sequence[Note]], None] | None = None,
) -> Model:
    """Trains a model into `folder`, as `soda train` does. Each flag is the argument of its name.

    Python has taken two of the names, so these are `from_` and `with_`.
    `from_` is an earlier training folder, whose right answers the new model keeps.
    `data` is a path, a list of paths, or a list of `Example`s or of dicts like the lines of SoDA's JSON Lines.
    It prints only its progress, to standard error, and with `quiet` nothing. Warnings are in the model's `notes`;
    `on_notes` is given them as they arise, most of them before the wait.
    """
    if not isinstance(seed, int) or not 0 <= seed <= LARGEST_SEED:
        raise SettingError(f"The seed must be a whole number from 0 to {LARGEST_SEED}, not {seed!r}.")
    if epochs is not None and epochs < 1:
        raise SettingError(f"epochs must be 1 or more, not {epochs}.")
    if unlabeled and not teacher:
        raise SettingError("--unlabeled needs a --teacher to label it. Train one with 'soda teacher train'.")
    ready_made = [with_] if isinstance(with_, str) else with_
    check_ready_made(ready_made)
    locale = None if locale is None else checked_locale(locale)
    assignments = as_assignments(set) + ([f"epochs={epochs}"] if epochs else [])
    earlier = None
    if from_ is not None:
        from soda.training.fixing.earlier import read_earlier

        earlier = read_earlier(locate(from_))
    dataset = read_training_data(
        data,
        valid,
        slot_types,
        seed=seed,
        text_column=text_column,
        intent_column=intent_column,
        locale=locale or (earlier.locale if earlier else None),
        prefer=prefer,
    )
    more_sentences = read_unlabeled(Path(unlabeled)) if unlabeled else []

    # These need the 'train' extra, which `Model` does not.
    from soda.training.fixing.earlier import inherit_data, note_lost_labels, start_from
    from soda.training.folder import claim
    from soda.training.job import Job
    from soda.training.start import choose_start, locale_advice

    def note(topic: str, message: str) -> None:
        dataset.notes.append(Note(topic, message))

    if earlier:
        start = start_from(earlier, preset, assignments, encoder, locale or dataset.locale)
        inherit_data(dataset, earlier, with_preferences=not prefer)
    else:
        start = choose_start(preset, assignments, encoder, locale or dataset.locale, dataset.examples("train"), note)
    examples, folder = dataset.examples("train"), Path(folder)
    if ready_made or (earlier and any(example.origin == FROM_CONFIRM for example in earlier.sentences)):
        if start.locale is None and (advice := locale_advice(examples)):
            raise SettingError(f"--with confirm needs the model's language. {advice}")
        add_confirm(dataset, language_of(start.locale))
        examples = dataset.examples("train")
    if earlier:
        note_lost_labels(dataset, earlier)
    elif (few := dataset.splits.get("valid")) and plan(examples, few, start.settings, seed).folds:
        cause = f"The validation sentences ({len(few)}) are too few to calibrate on."
        cure = "The scores come from cross-validation; 'soda eval' gives theirs."
        note("validation sentences not used", f"{cause} {cure}")
    if generated(examples) and not earlier:
        _note_what_is_scored(plan(examples, dataset.splits.get("valid", []), start.settings, seed), examples, note)
    dataset.notes += contradictions(examples, are_settled=start.settings.keep_sentences)
    report = on_notes or (lambda _: None)
    report(dataset.notes[:])

    with claim(folder, inputs=[teacher, encoder]):
        teacher_parser = load(teacher) if teacher else None
        # TensorFlow takes seconds to load, so the user's mistakes come first.
        from soda.export.keeping import keep_sentences, size_notes
        from soda.training import trainer
        from soda.training.distillation import Teaching

        teaching = Teaching(teacher_parser, more_sentences) if teacher_parser else None
        job = Job(dataset, start.settings, start.preset, seed, quiet, teaching, start.encoder, start.locale, earlier)
        trained, scores, later_notes = trainer.train(job, folder, resume=resume, finish=keep_sentences)
    later_notes += size_notes(trained)
    if stale := sorted(path.name for path in folder.glob("model.*")):
        later_notes.append(Note("earlier exports", f"The earlier model is still in {', '.join(stale)}."))
    report(later_notes)
    labels = trained.labels
    slots = tuple(map(str, labels.slots))
    return Model(folder, trained.about["sentences"], labels.intents, slots, scores, [*dataset.notes, *later_notes])


def _note_what_is_scored(planned: Plan, examples: Sequence[Example], note: Callable[[str, str], None]) -> None:
    cure = f"Give {ENOUGH_TO_CALIBRATE} real sentences as --valid, to score and calibrate the model itself."
    if planned.folds:
        note("scores without the model-labelled sentences", f"They show what your own alone achieve. {cure}")
    elif len(own(planned.final.train)) < len(own(examples)):
        cause = "They come from sentences of your own, which the model-labelled ones in training may reword."
        note("scores that may be too high", f"{cause} {cure}")
    elif not planned.final.held_out:
        note("no scores", f"Model-labelled sentences would flatter them, and the threshold is a default. {cure}")
