"""What the server takes at most, and where its token comes from. The client keeps to the same."""

import os

from soda.errors import SettingError

LARGEST_BODY = 1 << 20  # bytes
LARGEST_BATCH = 256  # sentences
LONGEST_NAME = 512  # characters of an intent or slot in a request, which a refusal may quote
LONGEST_SILENCE = 5  # seconds, for a whole header to arrive and for a client to take more of its answer
LONGEST_WAIT = 10  # seconds, for a body to arrive and for a request's turn
MOST_CONNECTIONS = 1024
QUEUE = 64  # requests that may wait for one model, unless the command says otherwise
TOKEN_VARIABLE = "SODA_TOKEN"


def read_token() -> str | None:
    token = os.environ.get(TOKEN_VARIABLE)
    if token is None:
        return None
    token = token.strip()  # one read from a file ends in a newline
    # An empty one is most often a secret that failed to arrive, and must not open the server to everyone.
    if not token or not (token.isascii() and token.isprintable()):
        raise SettingError(f"{TOKEN_VARIABLE} must be printable ASCII, and not empty. Set it to a secret, or unset it.")
    return token
