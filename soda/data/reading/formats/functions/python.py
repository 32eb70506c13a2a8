"""Typed Python functions, as definitions."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from soda.data.example import Origin
from soda.data.reading.collector import Collector
from soda.data.reading.documents import Node
from soda.data.reading.formats.functions import definitions
from soda.errors import DataError
from soda.extras import needs_extra


def read(function: Callable[..., Any], origin: Origin, into: Collector) -> None:
    """The function is never called."""
    with needs_extra("generate", "Reading Python functions"):
        from pydantic import PydanticUndefinedAnnotation, PydanticUserError, TypeAdapter

    name = getattr(function, "__name__", "")
    if not name.isidentifier() or inspect.isclass(function):
        raise DataError(f"{origin}: {function!r} is no function with a name. Give one that was made with 'def'.")
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise DataError(f"{origin}: The parameter '{parameter}' of {name!r} cannot be passed by a name of its own.")
    try:
        schema = TypeAdapter(function).json_schema()  # type: ignore[arg-type]  # it takes functions too
    except (PydanticUserError, PydanticUndefinedAnnotation) as error:
        cause = error.message.partition(". ")[0]
        raise DataError(f"{origin}: A parameter of {name!r} has a type that JSON cannot hold. {cause}.") from None
    description = re.sub(r"\s+", " ", inspect.getdoc(function) or "")
    definitions.read(Node({"name": name, "description": description, "parameters": schema}, origin), into)
