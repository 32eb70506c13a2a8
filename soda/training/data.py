"""What a device model and a teacher are trained on: the data, with its validation sentences and slot types applied."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from soda.data.dataset import Dataset
from soda.data.functions import with_roles_of
from soda.data.kinds import Kind
from soda.data.reading.given import Data, name_of, read_given
from soda.errors import DataError, SettingError

# By slot name, or as the command line writes them: SLOT=KIND.
SlotTypes = Mapping[str, str] | Sequence[str]


def read_training_data(
    data: Data,
    valid: Data | None,
    slot_types: SlotTypes,
    *,
    seed: int,
    text_column: str | None,
    intent_column: str | None,
    locale: str | None = None,
    prefer: Mapping[str, str] | Sequence[str] = (),
) -> Dataset:
    def read(given: Data) -> Dataset:
        return read_given(given, seed=seed, text_column=text_column, intent_column=intent_column, locale=locale)

    dataset = read(data)
    _require(dataset, "train", name_of(data))
    if valid is not None:
        held_out = read(valid)
        _require(held_out, "valid", f"--valid {name_of(valid)}")
        labels = {span.label for example in dataset.examples("train") for span in example.slots}
        dataset.splits["valid"] = [with_roles_of(labels, example) for example in held_out.examples("valid")]
        dataset.notes += held_out.notes
    dataset.kinds.update(_kinds(as_assignments(slot_types), dataset))
    dataset.prefer.update(_past_slots(as_assignments(prefer), dataset))
    return dataset


def as_assignments(given: Mapping[str, object] | Sequence[str]) -> list[str]:
    """Each as KEY=VALUE."""
    if isinstance(given, Mapping):
        return [f"{key}={value}" for key, value in given.items()]
    return [given] if isinstance(given, str) else list(given)


def _require(dataset: Dataset, split: str, given: str) -> None:
    """These commands have no --split, which `Dataset.examples` would advise."""
    if dataset.splits and not dataset.unsplit and split not in dataset.splits:
        raise DataError(
            f"{given}: There is no '{split}' split, only {' and '.join(dataset.splits)}. "
            "Give just the file to use, or write one with 'soda data convert --split'."
        )


def _kinds(slot_types: Sequence[str], dataset: Dataset) -> dict[str, Kind]:
    names = sorted({span.name for example in dataset.examples("train") for span in example.slots})
    kinds = {}
    for given in slot_types:
        slot, _, kind = given.rpartition("=")
        if kind not in list(Kind) or not slot:
            raise SettingError(f"--slot-type {given}: Write SLOT=KIND, where KIND is one of {', '.join(Kind)}.")
        if slot not in names:
            close = get_close_matches(slot, names, 1)
            cure = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(names) or 'none'}."
            raise SettingError(f"--slot-type {given}: The data has no slot {slot!r}. {cure}")
        kinds[slot] = Kind(kind)
    return kinds


def _past_slots(preferences: Sequence[str], dataset: Dataset) -> dict[str, str]:
    dated = sorted(slot for slot, kind in dataset.kinds.items() if kind in (Kind.DATE, Kind.TIME, Kind.INTERVAL))
    chosen = {}
    for given in preferences:
        slot, _, direction = given.rpartition("=")
        if direction not in ("future", "past") or not slot:
            raise SettingError(f"--prefer {given}: Write SLOT=past or SLOT=future.")
        if slot not in dated:
            cure = f"These are: {', '.join(dated)}." if dated else f"Give it a kind, as in --slot-type {slot}=date."
            raise SettingError(f"--prefer {given}: {slot!r} is no date, time or interval. {cure}")
        chosen[slot] = direction
    return {slot: direction for slot, direction in chosen.items() if direction == "past"}
