"""The kinds of typed value that a slot can hold."""

from enum import StrEnum


class Kind(StrEnum):
    """In the order of `soda_kind` in soda.h, which counts from 1."""

    NUMBER = "number"
    ORDINAL = "ordinal"
    PERCENT = "percent"
    DURATION = "duration"
    TIME = "time"
    DATE = "date"
    MONEY = "money"
    QUANTITY = "quantity"
    INTERVAL = "interval"
    RECURRENCE = "recurrence"
