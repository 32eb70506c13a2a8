"""The model that `soda train --from` starts from, and what a new one inherits of its settings and data."""

import os
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from soda.data.dataset import Dataset, Note, is_unrelated
from soda.data.kinds import Kind
from soda.data.model_labelled import FROM_CONFIRM, wording
from soda.errors import ModelError, SettingError
from soda.locales.encoders import shipped_encoders
from soda.locales.tags import language_of
from soda.model.architecture import Architecture
from soda.model.settings import DEFAULT_PRESET
from soda.training.encoder_file import Pretrained
from soda.training.folder import trained_file
from soda.training.start import NO_ENCODER, Start
from soda.training.trained import Trained


def read_earlier(model: Path) -> Trained:
    if not model.is_dir():
        raise ModelError(
            f"--from {model}: An export has only rounded weights, and cannot be trained. "
            "Give the training folder that it came from."
        )
    return Trained.read(trained_file(model))


def start_from(
    earlier: Trained,
    preset: str | None,
    assignments: Sequence[str],
    encoder: str | os.PathLike[str] | None,
    locale: str | None,
) -> Start:
    """The earlier model's preset, settings, encoder and language. Only what leaves its network as it is may change."""
    cure = "Leave that out, or train without --from."
    own_preset = earlier.about.get("preset", DEFAULT_PRESET)
    if preset not in (None, own_preset):
        raise SettingError(f"The earlier model's preset is {own_preset}, not {preset}. {cure}")
    if locale and earlier.locale and language_of(locale) != language_of(earlier.locale):
        raise SettingError(f"The earlier model's locale is {earlier.locale}, not {locale}. {cure}")
    settings = earlier.settings
    if not earlier.sentences:  # it is from before models kept any
        settings = replace(settings, keep_sentences=own_preset != "paper")
    settings = settings.changed(assignments)
    for name in (each.name for each in fields(Architecture) if each.name != "kilobytes"):
        if getattr(settings, name) != getattr(earlier.settings, name):
            raise SettingError(f"The earlier model has {name}={getattr(earlier.settings, name)}. {cure}")
    pretrained = _same_encoder(earlier, own_preset, encoder)
    if locale and not earlier.locale and earlier.word_table and language_of(locale) != language_of(None):
        raise SettingError(f"The earlier model's table of words is English, and not {locale}. {cure}")
    return Start(own_preset, settings, pretrained, locale or earlier.locale)


def _same_encoder(earlier: Trained, preset: str, given: str | os.PathLike[str] | None) -> Pretrained | None:
    """A network knows words by its encoder's codes, and by no others."""
    path = shipped_encoders().get((language_of(earlier.locale), preset)) if given is None else given
    wanted = earlier.about.get("encoder")
    if wanted is None and given in (None, NO_ENCODER):
        return None
    if wanted is None:
        raise SettingError("The earlier model has no pretrained encoder. Leave out --encoder, or train without --from.")
    encoder = None if path is None or path == NO_ENCODER else Pretrained.read(Path(path))
    if encoder is None or encoder.fingerprint != wanted:
        raise SettingError(
            f"The earlier model started from another encoder ({wanted}). Give that with --encoder FILE, "
            "or train without --from and compare the two with 'soda eval --against'."
        )
    return encoder


def inherit_data(dataset: Dataset, earlier: Trained, *, with_preferences: bool) -> None:
    """Adds what flags said of the earlier model's slots and, if the data holds only corrections, its sentences."""
    _add_sentences(dataset, earlier)
    for slot in earlier.labels.slots:
        is_declared = slot.name in dataset.kinds or str(slot) in dataset.kinds
        kinds = {other.kind for other in earlier.labels.slots if other.name == slot.name}
        if slot.kind and not is_declared:
            dataset.kinds[slot.name if len(kinds) == 1 else str(slot)] = Kind(slot.kind)
        if slot.prefer and with_preferences:
            dataset.prefer.setdefault(str(slot), slot.prefer)


def _add_sentences(dataset: Dataset, earlier: Trained) -> None:
    given = {wording(example.text) for example in dataset.examples("train")}
    sentences = [example for example in earlier.sentences if example.origin != FROM_CONFIRM]
    known = {wording(example.text) for example in sentences}
    # Data that replaces the earlier data is as large, or else is mostly a part of it.
    if len(given) >= len(known) or 2 * len(given & known) > len(given):
        return
    added = [example for example in sentences if wording(example.text) not in given]
    dataset.splits.get("train", dataset.unsplit)[:0] = added
    for slot, synonyms in earlier.synonyms.items():
        dataset.synonyms[slot] = synonyms | dataset.synonyms.get(slot, {})
    for slot, texts in earlier.listed.items():
        dataset.values[slot] = list(dict.fromkeys([*texts, *dataset.values.get(slot, ())]))
    dataset.functions = {function.name: function for function in earlier.labels.functions} | dataset.functions
    message = f"The data is mostly new, so the earlier model's other {len(added):,} sentences are trained on too."
    dataset.notes.append(Note("earlier sentences added", message))


def note_lost_labels(dataset: Dataset, earlier: Trained) -> None:
    examples = dataset.examples("train")
    intents = {example.intent for example in examples if not is_unrelated(example.intent)}
    slots = {span.label for example in examples for span in example.slots}
    slots |= {each.name for function in dataset.functions.values() for each in function.parameters}
    lost = [("intent", name) for name in earlier.labels.intents if name not in intents]
    lost += [("slot", str(slot)) for slot in earlier.labels.slots if str(slot) not in slots]
    for sort, name in lost:
        dataset.notes.append(Note("labels removed", f"The data no longer has the {sort} {name!r}."))
