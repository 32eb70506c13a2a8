"""A model as the server holds it: with threads and a bounded queue of its own, so that a slow one delays no other."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from soda.runtime.parser import Parser
from soda.server.limits import LONGEST_WAIT, QUEUE

Answer = TypeVar("Answer")


class OverloadError(Exception):
    """The model has more work than it can soon do."""


class ServedModel:
    def __init__(self, name: str, parser: Parser, size: int, queue: int = QUEUE, threads: int | None = None) -> None:
        self.name, self.parser, self.size = name, parser, size
        threads = threads or os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(threads, "soda")
        self._room = threads + queue  # only the event loop's thread changes it

    async def run(self, work: Callable[[], Answer]) -> Answer:
        """Raises OverloadError at once if the queue is full, and in place of work whose turn came too late."""
        if not self._room:
            raise OverloadError(self.name)
        deadline = time.monotonic() + LONGEST_WAIT

        def in_time() -> Answer:
            if time.monotonic() > deadline:
                raise OverloadError(self.name)
            return work()

        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, in_time)
        finally:
            self._room += 1
