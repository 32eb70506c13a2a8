"""A model as the server holds it: with threads and a bounded queue of its own, so that a slow one delays no other."""

import asyncio
import os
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
        self._idle = asyncio.Semaphore(threads)
        self._room = threads + queue  # only the event loop's thread changes it

    async def run(self, work: Callable[[], Answer]) -> Answer:
        """Raises OverloadError at once if the queue is full, and later if the turn does not come in time."""
        if not self._room:
            raise OverloadError(self.name)
        self._room -= 1
        try:
            await self._wait_for_turn()
            try:
                return await asyncio.get_running_loop().run_in_executor(self._pool, work)
            finally:
                self._idle.release()
        finally:
            self._room += 1

    async def _wait_for_turn(self) -> None:
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._idle.acquire()
        except TimeoutError:
            raise OverloadError(self.name) from None
