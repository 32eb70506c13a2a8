"""What `soda train` and `soda teacher train` share: DATA, with `--valid` and `--slot-type` applied."""

from collections.abc import Sequence
from difflib import get_close_matches

from soda.cli.data_options import read_data
from soda.data.dataset import Dataset
from soda.data.kinds import Kind
from soda.errors import DataError, SettingError


def read_training_data(
    data: Sequence[str],
    valid: str | None,
    slot_types: Sequence[str],
    *,
    seed: int,
    text_column: str | None,
    intent_column: str | None,
) -> Dataset:
    dataset = read_data(data, seed=seed, text_column=text_column, intent_column=intent_column)
    _require(dataset, "train", ", ".join(data))
    if valid:
        held_out = read_data([valid], seed=seed, text_column=text_column, intent_column=intent_column)
        _require(held_out, "valid", f"--valid {valid}")
        dataset.splits["valid"] = held_out.examples("valid")
    dataset.kinds.update(_kinds(slot_types, dataset))
    return dataset


def _require(dataset: Dataset, split: str, given: str) -> None:
    """These commands have no --split, which `Dataset.examples` would advise."""
    if not dataset.unsplit and split not in dataset.splits:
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
