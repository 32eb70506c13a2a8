"""Asks a server that speaks OpenAI's chat protocol."""

import os
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlsplit

from soda.data.generating.folder import LARGEST_REPLY
from soda.data.generating.prompts import Prompt
from soda.data.generating.replies import split_reply
from soda.errors import EndpointError, SettingError
from soda.extras import needs_extra

KEY_VARIABLE = "OPENAI_API_KEY"

_NO_KEY = "none"  # the client wants one, and a local server does not
_SHORTEST_SECRET = 8  # characters; a shorter key is a placeholder, such as "ollama", and may be a word of a reply
_WAITS = (5, 15, 30, 60, 120, 300)  # seconds, after the client's own quick tries have met a rate limit
_MOST_ROUNDS = 4  # for one prompt whose replies are cut off
_LONGEST_CAUSE = 300  # characters of a server's own message


class Endpoint:
    def __init__(self, url: str, model: str, tell: Callable[[str], None]) -> None:
        self.url, self.model, self._tell = _checked(url), model, tell
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SettingError(f"{KEY_VARIABLE} holds a character that no key has. Set it again.")
        with needs_extra("generate", "--llm"):
            import openai

        # A redirect would take the prompts to an address that the user did not name.
        http_client = openai.DefaultHttpxClient(follow_redirects=False)
        self._client = openai.OpenAI(base_url=self.url, api_key=self._key or _NO_KEY, http_client=http_client)

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    def close(self) -> None:
        self._client.close()

    def replies(self, prompt: Prompt) -> Iterator[str]:
        """Yields the reply so far. If one is cut off, its whole lines count, and the rest is asked for anew."""
        lines: list[str] = []
        for round_number in range(_MOST_ROUNDS):
            reply, is_cut_off = self._ask(prompt.text(prompt.count - len(lines)))
            if not is_cut_off and not round_number:
                yield reply
                return
            found, _ = split_reply(reply.rpartition("\n")[0] if is_cut_off else reply)
            lines += [f"- {line}\n" for _, line in found]
            yield "".join(lines)
            if not is_cut_off or not found or len(lines) >= prompt.count:
                return
            self._tell(f"{prompt.name}: the reply was cut off, with {len(lines)} of {prompt.count} sentences.")

    def _ask(self, text: str) -> tuple[str, bool]:
        """The reply, and whether it was cut off."""
        completion = self._complete(text)
        try:
            choice = completion.choices[0]
            reply = self._hidden(choice.message.content or "").encode(errors="replace")
        except (AttributeError, LookupError, TypeError):
            raise self._stranger() from None
        is_cut_off = choice.finish_reason in ("length", "content_filter") or len(reply) > LARGEST_REPLY // _MOST_ROUNDS
        return reply[: LARGEST_REPLY // _MOST_ROUNDS].decode(errors="ignore"), is_cut_off

    def _complete(self, text: str) -> Any:
        import openai

        # No error is chained, since the client's own may quote the key.
        waits = iter(_WAITS)
        while True:
            try:
                return self._client.chat.completions.create(
                    model=self.model, messages=[{"role": "user", "content": text}]
                )
            except openai.APIStatusError as error:
                is_busy = error.status_code in (429, 503, 529) and error.code != "insufficient_quota"
                if not is_busy or (wait := next(waits, None)) is None:
                    raise self._refusal(error.status_code, error.body or error.message) from None
                self._tell(f"{self.url} is busy ({error.status_code}). Waiting {wait} s.")
                time.sleep(wait)
            except openai.APIConnectionError as error:
                cause = self._hidden(str(error.__cause__ or error))
                raise EndpointError(f"{self.url} does not answer ({cause}). Is the server running?") from None
            except (openai.APIError, ValueError):
                raise self._stranger() from None

    def _refusal(self, status: int, body: object) -> EndpointError:
        message = body.get("message", body) if isinstance(body, dict) else body
        # A server may quote part of a wrong key.
        if status == 401:
            fault = f"refuses the key in {KEY_VARIABLE}" if self._key else f"wants a key. Set {KEY_VARIABLE}"
            return EndpointError(f"{self.url} {fault}.")
        cure = " Check the model's name, and the address, which mostly ends in /v1." * (status == 404)
        cure += " Redirects are not followed: give the final address." * (300 <= status < 400)
        cause = " ".join(self._hidden(str(message)).split())[:_LONGEST_CAUSE]
        return EndpointError(f"{self.url} answered {status}: {cause.rstrip('.')}.{cure}")

    def _stranger(self) -> EndpointError:
        return EndpointError(f"{self.url} does not answer as OpenAI's chat API does. The address mostly ends in /v1.")

    def _hidden(self, text: str) -> str:
        return text.replace(self._key, "[the key]") if len(self._key) >= _SHORTEST_SECRET else text


def _checked(url: str) -> str:
    """It is not quoted in an error, as it may hold a secret."""
    try:
        parts = urlsplit(url.strip())
        is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not url.strip().isprintable():
        raise SettingError("--llm takes a server's address, such as http://localhost:8080/v1.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise SettingError(f"--llm takes an address without a password or a query. Put the key in {KEY_VARIABLE}.")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions")
