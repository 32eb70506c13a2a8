"""Turns a missing optional package into advice on which extra to install."""

from collections.abc import Iterator
from contextlib import contextmanager

from soda.errors import MissingExtraError


@contextmanager
def needs_extra(extra: str, job: str) -> Iterator[None]:
    """Wraps the imports that `job` needs from `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{job} needs the '{extra}' extra ({error.name} is not installed). "
            f'In a clone of SoDA, run: pip install ".[{extra}]"'
        ) from error
