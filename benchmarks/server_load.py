"""Crowds a `soda serve` on loopback with 32 clients, of which every fourth sends bad bodies too.

    python -m benchmarks.server_load MODEL... [--seconds 60]

It fails if a valid request gets neither a 503 nor the answer that it gets alone, if a bad one gets no 4xx, if the
server logs anything, or if its memory grows.
"""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from urllib.parse import urlsplit

import click
import psutil

from benchmarks.corpora import sentences_of
from benchmarks.machine import processor
from soda.evaluation.latency import Latency
from soda.server.limits import LARGEST_BATCH, LARGEST_BODY
from tools.serving import serving

RESULTS = Path(__file__).parent / "results" / "server_load.json"
CLIENTS = 32
QUEUE = 16  # fewer than the clients, so that the server has to shed some
MOST_GROWTH = 0.02  # of the memory, from the second quarter of the run to the last
BAD_BODIES = [
    b"",
    b"{",
    b"[]",
    b"\xff\xfe",
    b'{"text": 7}',
    b'{"text": "\\ud800"}',
    b'{"text": "a", "model": "?"}',
    b"[" * 50_000,
    b" " * (LARGEST_BODY + 1),
    *(json.dumps({"text": text}).encode() for text in ("a " * 2000, ["a"] * (LARGEST_BATCH + 1))),
]


class Request(NamedTuple):
    route: str
    body: bytes
    answer: bytes | None = None  # what it gets alone; None for a bad one


def send(connection: HTTPConnection, request: Request) -> tuple[int, bytes]:
    connection.request("POST", request.route, request.body)
    response = connection.getresponse()
    return response.status, response.read()


def valid_requests(address: str) -> list[Request]:
    """Sentences, batches and Rasa's route, for each model."""
    connection, rng = HTTPConnection(address), Random(0)
    connection.request("GET", "/models")
    names = [model["name"] for model in json.load(connection.getresponse())]
    texts, requests = [example.text for example in sentences_of("snips")], []
    for _ in range(300):
        name, kind = rng.choice(names), rng.random()
        body = {"text": rng.sample(texts, 4) if kind < 0.1 else rng.choice(texts), "model": name}
        request = Request(f"/model/parse?model={name}" if kind > 0.8 else "/parse", json.dumps(body).encode())
        status, answer = send(connection, request)
        if status != 200:
            raise click.ClickException(f"{body} got {status} alone: {answer!r}")
        requests.append(request._replace(answer=answer))
    return requests


def client(number: int, address: str, valid: list[Request], until: float) -> list[tuple[str, float]]:
    """The outcome of each request, and its microseconds."""
    connection, rng, outcomes = HTTPConnection(address, timeout=30), Random(number), []
    while (start := time.monotonic()) < until:
        is_bad = number % 4 == 0 and rng.random() < 0.5
        request = Request("/parse", rng.choice(BAD_BODIES)) if is_bad else rng.choice(valid)
        status, answer = send(connection, request)
        if status == 503:
            outcome = "shed"
            time.sleep(0.05)
        elif is_bad:
            outcome = "refused" if 400 <= status < 500 else "wrong"
        else:
            outcome = "right" if (status, answer) == (200, request.answer) else "wrong"
        outcomes.append((outcome, (time.monotonic() - start) * 1e6))
    return outcomes


@click.command()
@click.argument("models", nargs=-1, required=True)
@click.option("--seconds", type=click.IntRange(4), default=60)
def main(models: tuple[str, ...], seconds: int) -> None:
    with serving(*models, f"--queue={QUEUE}") as server, ThreadPoolExecutor(CLIENTS) as pool:
        address, memory = urlsplit(server.url).netloc, []
        valid = valid_requests(address)
        until = time.monotonic() + seconds
        clients = [pool.submit(client, number, address, valid, until) for number in range(CLIENTS)]
        while time.monotonic() < until:
            memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            time.sleep(0.25)
        outcomes = [outcome for each in clients for outcome in each.result()]
    counts = Counter(outcome for outcome, _ in outcomes)
    quarters = [median(memory[len(memory) * at // 4 : len(memory) * (at + 1) // 4]) for at in range(4)]
    latency = Latency.of([taken for outcome, taken in outcomes if outcome == "right"])
    result = {
        "processor": processor(),
        "models": [Path(model).name for model in models],
        "clients": CLIENTS,
        "seconds": seconds,
        "requests": {outcome: counts[outcome] for outcome in ("right", "shed", "refused", "wrong")},
        "p50_ms": round(latency.p50 / 1000, 1),
        "p99_ms": round(latency.p99 / 1000, 1),
        "megabytes_by_quarter": [round(each, 1) for each in quarters],
        "logged": server.log,
    }
    RESULTS.write_text(json.dumps(result, indent=1) + "\n")
    click.echo(json.dumps(result))
    if counts["wrong"] or server.log or quarters[3] > quarters[1] * (1 + MOST_GROWTH):
        raise click.ClickException("The server did not hold up.")


if __name__ == "__main__":
    main()
