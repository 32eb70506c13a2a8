"""`soda serve`: answers HTTP requests with parses."""

import ipaddress
from collections import Counter
from contextlib import suppress
from pathlib import Path

import click

from soda.loading import load, locate, size_of
from soda.server.limits import QUEUE, TOKEN_VARIABLE, read_token
from soda.server.running import listen, run
from soda.server.served import ServedModel


@click.command("serve")
@click.argument("models", metavar="MODEL...", nargs=-1, required=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--threads", type=click.IntRange(1, 1024), help="For each model. By default, one for each processor.")
@click.option(
    "--queue",
    type=click.IntRange(0),
    default=QUEUE,
    show_default=True,
    help="Requests that may wait for a model. More get a 503.",
)
def command(models: tuple[str, ...], host: str, port: int, threads: int | None, queue: int) -> None:
    """Serve each MODEL over HTTP, with a page that shows their parses side by side.

    If SODA_TOKEN is set, requests must carry it as a bearer token.
    """
    token = read_token()
    served = [
        ServedModel(name, load(model), size_of(locate(model)), queue, threads) for model, name in _names(models).items()
    ]
    for model in served:
        model.parser.parse("ready")  # so that no request pays for a backend's first call
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        if not token and not ipaddress.ip_address(address).is_loopback:
            click.echo(
                f"Warning: anyone who can reach this machine can use the server. Set {TOKEN_VARIABLE}.", err=True
            )
        address = f"[{address}]" if ":" in address else address
        click.echo(f"Serving {', '.join(model.name for model in served)} at http://{address}:{port}", err=True)
        run(listener, served, token)


def _names(models: tuple[str, ...]) -> dict[str, str]:
    """A model goes by the last part of its path, or by all of it if another ends alike."""
    endings = {model: Path(model).name or model for model in models}
    counts = Counter(endings.values())
    return {model: ending if counts[ending] == 1 else model for model, ending in endings.items()}
