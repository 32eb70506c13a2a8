"""Opens the port, and runs the routes on uvicorn."""

import socket

from soda.errors import SettingError
from soda.extras import needs_extra
from soda.server.limits import LONGEST_SILENCE, LONGEST_WAIT, MOST_CONNECTIONS
from soda.server.served import ServedModel

with needs_extra("server", "Serving models"):
    import uvicorn

    from soda.server.app import create_app
    from soda.server.connections import Server, make_room


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=MOST_CONNECTIONS)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise SettingError(
            f"Cannot listen on {host}, port {port}: {cause}. Pick another with --host or --port."
        ) from error
    # asyncio sets this only on sockets that it made. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, models: list[ServedModel], token: str | None) -> None:
    """Returns after Ctrl-C or SIGTERM, once the requests under way are answered."""
    room = make_room(listener)
    config = uvicorn.Config(
        create_app(models, token),
        log_level="error",
        access_log=False,  # an address may hold the token
        ws="none",
        limit_concurrency=room.served,
        timeout_keep_alive=LONGEST_SILENCE,
        timeout_graceful_shutdown=2 * LONGEST_WAIT,
    )
    Server(config, listener, room.open).run()
