"""Other tools' built-in slot types, and the kind of value that SoDA resolves each to.

A reader puts its tool's prefix before a name that has none of its own, as in `luis/number`. Names are in lower case.
"""

from soda.data.kinds import Kind

_PREFIXES = ("snips/", "@sys.", "amazon.", "luis/", "clu/", "nlpjs/", "pv.")

_TYPES_OF_KIND = {
    Kind.NUMBER: """
        snips/number @sys.number @sys.number-integer @sys.cardinal amazon.number luis/number clu/quantity.number
        nlpjs/number pv.singledigitinteger pv.twodigitinteger
    """,
    Kind.ORDINAL: """
        snips/ordinal @sys.ordinal amazon.ordinal luis/ordinal luis/ordinalv2 clu/quantity.ordinal nlpjs/ordinal
        pv.singledigitordinal pv.twodigitordinal
    """,
    Kind.PERCENT: """
        snips/percentage @sys.percentage amazon.percentage luis/percentage clu/quantity.percentage nlpjs/percentage
        pv.percent
    """,
    Kind.DURATION: "snips/duration @sys.duration amazon.duration nlpjs/duration",
    Kind.TIME: "snips/time @sys.time amazon.time nlpjs/time",
    Kind.DATE: "snips/date @sys.date amazon.date nlpjs/date",
    Kind.MONEY: """
        snips/amountofmoney @sys.unit-currency luis/money clu/quantity.currency nlpjs/currency
    """,
    Kind.QUANTITY: """
        snips/temperature @sys.temperature @sys.unit-length @sys.unit-weight @sys.unit-volume @sys.unit-area
        @sys.unit-speed @sys.unit-information luis/dimension luis/temperature clu/quantity.dimension
        clu/quantity.temperature nlpjs/dimension
    """,
    Kind.INTERVAL: """
        snips/dateperiod snips/timeperiod @sys.date-period @sys.time-period nlpjs/daterange
    """,
}
_KIND_OF_TYPE = {name: kind for kind, names in _TYPES_OF_KIND.items() for name in names.split()}

# These take any words, so nothing is lost when they are found as text.
_FREE_TEXT = ("@sys.any", "amazon.searchquery", "amazon.literal")


def built_in_kind(type_name: str) -> Kind | None:
    return _KIND_OF_TYPE.get(type_name.lower())


def is_built_in(type_name: str) -> bool:
    return type_name.lower().startswith(_PREFIXES)


def is_free_text(type_name: str) -> bool:
    return type_name.lower() in _FREE_TEXT
