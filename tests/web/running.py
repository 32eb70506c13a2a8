"""What the web's tests share: Node, a server with a strict policy, and the answers that the vectors expect."""

import json
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.vectors.requests import UNITS, expected_reply
from tools import vectors

STRICT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; worker-src 'self'"


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    return done.stdout


def in_node(project, program, given=None):
    """Runs the body of an async function that has `soda` and `given`, and gives what it returns."""
    source = f"""
        import * as soda from "soda-nlu";
        import {{ readFileSync }} from "node:fs";
        const given = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(await (async () => {{ {program} }})()));"""
    return json.loads(output_of("node", "--input-type=module", "-e", source, cwd=project, input=json.dumps(given)))


@contextmanager
def serving(folder, policy=STRICT_POLICY):
    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def check_answers(answers):
    """Those of programs/vectors.js."""
    assert answers["model"] == json.loads((vectors.FOLDER / "model.json").read_bytes())
    assert answers["refusals"] == [line["error"] for line in vectors.read("refusals.jsonl")]
    for found, line in zip(answers["parses"], vectors.read("parses.jsonl"), strict=True):
        assert found == {unit: expected_reply(line, unit) for unit in UNITS}, line["about"]
