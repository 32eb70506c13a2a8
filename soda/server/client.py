"""Parses through a running `soda serve`. It needs only the base install."""

import json
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.parse import parse_qs, urlsplit

from soda.errors import ModelError, SodaError, TextError
from soda.runtime.results import Parse, parse_from_dict
from soda.server.limits import TOKEN_VARIABLE, read_token

_BATCH = 8  # the longest sentences, with every byte escaped, then still fit in a body
_TIMEOUT = 60  # seconds
_TRIES = 6  # of a busy server
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError)


def is_url(model: str) -> bool:
    return model.lower().startswith(("http://", "https://"))


@dataclass(frozen=True)
class RemoteParser:
    server: str
    name: str
    size: int
    intents: Sequence[str]
    slots: Sequence[str]

    def parse(self, text: str) -> Parse:
        return self.parse_many([text])[0]

    def parse_many(self, texts: Sequence[str]) -> list[Parse]:
        parses: list[Parse] = []
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            answers = _ask(self.server, "parse", {"text": batch, "model": self.name})
            try:
                parses += [parse_from_dict(answer) for _, answer in zip(batch, answers, strict=True)]
            except _MALFORMED as error:
                raise _stranger(self.server) from error
        return parses


def connect(url: str) -> Iterator[RemoteParser]:
    """Every model that the server has, or the one that `?model=NAME` picks."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise ModelError(f"{url}: This is not a server's address ({error}).") from error
    server = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/parse')}"
    wanted = parse_qs(parts.query).get("model")
    try:
        served = {
            each["name"]: RemoteParser(server, each["name"], int(each["size"]), each["intents"], each["slots"])
            for each in _ask(server, "models")
        }
    except _MALFORMED as error:
        raise _stranger(server) from error
    if not served:
        raise _stranger(server)
    for name in wanted or served:
        if name not in served:
            raise ModelError(f"{server} has no model {name!r}. It has: {', '.join(served)}.")
        yield served[name]


def _ask(server: str, route: str, body: object = None) -> Any:
    content = None if body is None else json.dumps(body).encode()
    token = read_token()
    for tries_left in reversed(range(_TRIES)):
        try:
            request = urllib.request.Request(f"{server}/{route}", content, {"Content-Type": "application/json"})
            if token:
                request.add_unredirected_header("Authorization", f"Bearer {token}")
            with urllib.request.urlopen(request, timeout=_TIMEOUT) as response:
                answer = response.read()
            break
        except urllib.error.HTTPError as error:
            if error.code != 503 or not tries_left:
                raise _refusal(server, route, error) from error
            time.sleep(1)
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise ModelError(f"{server} does not answer ({cause}). Is 'soda serve' running there?") from error
    try:
        return json.loads(answer)
    except ValueError as error:
        raise _stranger(server) from error


def _refusal(server: str, route: str, error: urllib.error.HTTPError) -> SodaError:
    if error.code == 401:
        return ModelError(f"{server} wants a token. Set {TOKEN_VARIABLE} to the one that it was started with.")
    if error.code == 404 and route == "models":
        return _stranger(server)
    try:
        cause = json.loads(error.read())["detail"]
    except _MALFORMED:
        cause = error.reason
    return (TextError if error.code == 422 else ModelError)(f"{server} answered {error.code}: {cause}")


def _stranger(server: str) -> ModelError:
    return ModelError(f"{server} does not answer as 'soda serve' does. Check the address.")
