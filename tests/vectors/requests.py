"""The lines of parses.jsonl as the soda_host_ calls take and answer them."""

import json

from tools import vectors

UNITS = "utf8", "utf16", "code_points"
_NOT_OPTIONS = {"about", "repeat", "values", "closed", "parse", "error"}


def lists_request(line):
    lists = [
        {"slot": slot, "closed": slot in line.get("closed", ()), "values": values}
        for slot, values in line["values"].items()
    ]
    return json.dumps(lists).encode()


def parse_request(line, unit):
    request = {name: value for name, value in line.items() if name not in _NOT_OPTIONS}
    return json.dumps({**request, "text": vectors.text_of(line), "offsets": unit}).encode()


def expected_reply(line, unit):
    """A parse, or the name of an error."""
    if "error" in line:
        return line["error"]
    return _in_unit(line["parse"], vectors.text_of(line), unit)


def _in_unit(parse, text, unit):
    slots = [
        {name: value for name, value in slot.items() if name not in UNITS}
        | {"start": slot[unit][0], "end": slot[unit][1]}
        for slot in parse["slots"]
    ]
    return {**parse, "text": text, "slots": slots, "then": [_in_unit(each, text, unit) for each in parse["then"]]}
