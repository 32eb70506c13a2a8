"""Accepts connections, and drops those that only take up room.

uvicorn alone waits for ever for a request's header, and accepts until the process has no descriptor left.
"""

import asyncio
import socket
import sys
import time
from contextlib import suppress
from typing import Any, NamedTuple

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from soda.server.limits import LONGEST_SILENCE, MOST_CONNECTIONS

_OWN_FILES = 32  # descriptors kept for the event loop, templates and late imports
_REFUSED_SHARE = 16  # for this many connections that are served, one more is accepted, to be told 503
_PAUSE = 0.05  # seconds, before accepting is tried again


class Room(NamedTuple):
    """How many connections are served, and how many are open at most."""

    served: int
    open: int


def make_room(listener: socket.socket) -> Room:
    """Raises the process's limit on open files as far as is needed and allowed, and fits the connections into it."""
    wanted = MOST_CONNECTIONS + MOST_CONNECTIONS // _REFUSED_SHARE
    if sys.platform == "win32":  # which has no such limit on sockets
        return Room(MOST_CONNECTIONS, wanted)
    import resource

    taken = listener.fileno() + _OWN_FILES  # descriptors are given out lowest first
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = taken + wanted if hard == resource.RLIM_INFINITY else min(taken + wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < limit:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    most_open = max(limit - taken, 2)
    return Room(most_open * _REFUSED_SHARE // (_REFUSED_SHARE + 1), most_open)


class Connection(H11Protocol):
    """Is dropped if a whole header does not arrive in time, or if its client stops taking the answer."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._watch()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    @property
    def is_idle(self) -> bool:
        """Whether it has no request under way and nothing left to send."""
        return (self.cycle is None or self.cycle.response_complete) and not self.transport.get_write_buffer_size()

    def _watch(self) -> None:
        self.watched_since = time.monotonic()
        self._timer = self.loop.call_later(LONGEST_SILENCE, self._check, self.transport.get_write_buffer_size())

    def _check(self, unsent_before: int) -> None:
        is_stuck = 0 < unsent_before == self.transport.get_write_buffer_size()
        if self.is_idle or is_stuck:
            self.transport.abort()
        else:
            self._watch()


class Server(uvicorn.Server):
    """Keeps at most `most_open` connections. For one more, the one that has been idle longest makes way."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket, most_open: int) -> None:
        super().__init__(config)
        self._listener, self._most_open = listener, most_open

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._listener.setblocking(False)
        self._accepting = asyncio.create_task(self._accept_for_ever())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        with suppress(asyncio.CancelledError):
            await self._accepting
        await super().shutdown(sockets=[self._listener])

    async def _accept_for_ever(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._wait_for_room()
            try:
                client, _ = await loop.sock_accept(self._listener)
                await loop.connect_accepted_socket(self._connection, client)
            except OSError:  # the client has left already, or the system is short of something
                await asyncio.sleep(_PAUSE)

    async def _wait_for_room(self) -> None:
        connections: set[Any] = self.server_state.connections
        while len(connections) >= self._most_open:
            idle = [each for each in connections if each.is_idle]
            if idle:
                min(idle, key=lambda each: each.watched_since).transport.abort()
            await asyncio.sleep(0 if idle else _PAUSE)

    def _connection(self) -> Connection:
        return Connection(self.config, self.server_state, self.lifespan.state)
