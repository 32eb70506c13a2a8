"""Tries `soda data generate --llm` against a real server: llama.cpp's, on the loopback interface, with a tiny model.

python -m benchmarks.generated.llama_cpp LLAMA_SERVER    the path of llama-server

It shows the protocol, and not quality. Replies are held to a few tokens.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx

import soda
from benchmarks.corpora import WORK
from benchmarks.generated.small_model import NAME, write_gguf
from benchmarks.tables import ROOT, add_result

_REPLY_TOKENS = 60
_START_SECONDS = 120


@contextmanager
def llama_server(program: str, model: Path, key: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "host": "127.0.0.1",
        "port": port,
        "n-predict": _REPLY_TOKENS,
        "ctx-size": 2048,
        "seed": 0,
        "threads": 1,
    }
    command = [
        program,
        "--model",
        model,
        *(str(each) for name, value in settings.items() for each in (f"--{name}", value)),
    ]
    with subprocess.Popen([*command, "--log-disable"], env=os.environ | {"LLAMA_API_KEY": key}) as server:
        try:
            for _ in range(_START_SECONDS):
                with suppress(httpx.TransportError):
                    if httpx.get(f"http://127.0.0.1:{port}/health").is_success:
                        break
                time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    model, key = WORK / "smollm2.gguf", secrets.token_hex()
    if not model.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        write_gguf(model)
    functions = json.loads((ROOT / "examples/functions/tools.json").read_bytes())[1:2]

    def generate(key: str) -> dict[str, object]:
        with patch.dict(os.environ, OPENAI_API_KEY=key):
            try:
                generated = soda.generate(functions, Path(folder, "out.yml"), per_intent=4, llm=url, llm_model=NAME)
            except soda.SodaError as error:
                return {"error": str(error).replace(url, "URL").replace(folder, "FOLDER")}
        return {"kept": [example.text for example in generated.examples], "dropped": generated.dropped}

    with TemporaryDirectory() as folder:
        with llama_server(sys.argv[1], model, key) as url:
            found = {"wrong key": generate("not-the-right-key"), "first run": generate(key)}
        found["again, with the server stopped"] = generate(key)
    print(json.dumps(add_result("generated", "llama.cpp", found), indent=1))


if __name__ == "__main__":
    main()
