import re

import soda


def said(marked, intent):
    """An example from "call [Anna](contact)"."""
    text, slots = "", []
    for plain, value, name in re.findall(r"([^[]*)(?:\[(.*?)\]\((\w+)\))?", marked):
        text += plain + value
        slots += [soda.Span(name, len(text) - len(value), len(text))] if name else []
    return soda.Example(text, intent, tuple(slots))
