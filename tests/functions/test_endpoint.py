"""`soda data generate --llm`, against a stand-in for a server on the loopback interface."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import soda
from tests.commands import ENVIRONMENT, run_soda
from tests.functions.scripted import function

KEY = "sk-test-0123456789abcdef"
TIMER = function("timer", minutes={"type": "integer"})
HANG_UP = object()


def completion(content, finish_reason="stop"):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": content}}
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}


def failure(status, message="no", code=None):
    return status, {"error": {"message": message, "code": code}}


TIMERS, OTHERS = completion("- wait [an hour](minutes)\n- time me"), completion("- sing\n- dance")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], request))
        answer = self.server.answers.pop(0) if len(self.server.answers) > 1 else self.server.answers[0]
        if answer is HANG_UP:
            return
        status, body = answer
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if content.startswith(b"<") else "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """It gives its `answers` in turn, and the last for good. Nobody really waits."""
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.waits, server.url = [], [], f"http://127.0.0.1:{server.server_port}/v1"
    monkeypatch.setattr(time, "sleep", server.waits.append)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


def generate(server, folder, *answers, model="m"):
    server.answers = list(answers)
    return soda.generate([TIMER], folder / "out.yml", per_intent=4, llm=server.url, llm_model=model, quiet=True)


def texts(generated):
    return [example.text for example in generated.examples]


def test_the_command_says_what_it_sends_and_never_shows_or_stores_the_key(server, tmp_path):
    (tmp_path / "tools.json").write_text(json.dumps([TIMER]))
    server.answers = [TIMERS, completion(f"- sing\n- my key is {KEY}")]
    command = ["data", "generate", "tools.json", "-o", "out.yml", "--llm", f"{server.url}/chat/completions"]
    done = run_soda(
        *command, "--llm-model=m", "--per-intent=4", cwd=tmp_path, env=ENVIRONMENT | {"OPENAI_API_KEY": KEY}
    )
    assert f"Sending 2 prompts to m at {server.url}, with the key in OPENAI_API_KEY." in done.stderr
    assert "Asking 2/2" in done.stderr
    assert "Wrote 3 model-labelled" in done.stdout
    sent = [(path, key, request["model"]) for path, key, request in server.asked]
    assert sent == [("/v1/chat/completions", f"Bearer {KEY}", "m")] * 2
    stored = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert KEY not in done.stdout + done.stderr + stored


def test_a_rate_limit_and_a_dropped_connection_are_waited_out(server, tmp_path):
    generated = generate(server, tmp_path, *[failure(429)] * 7, TIMERS, HANG_UP, failure(500), OTHERS)
    assert texts(generated) == ["wait an hour", "time me", "sing", "dance"]
    assert [wait for wait in server.waits if wait >= 5] == [5, 15]


def test_a_cut_off_reply_keeps_its_whole_lines_and_the_rest_is_asked_for(server, tmp_path):
    cut_off = completion("```\n- start one\n- count down for [ten min", "length")
    generated = generate(server, tmp_path, cut_off, TIMERS, OTHERS)
    assert texts(generated) == ["start one", "wait an hour", "time me", "sing", "dance"]
    assert [request["messages"][0]["content"][:8] for *_, request in server.asked] == [
        "Write 4 ",
        "Write 3 ",
        "Write 4 ",
    ]


def test_a_run_goes_on_where_it_stopped_and_asks_nothing_twice(server, tmp_path):
    with pytest.raises(soda.EndpointError, match="goes on from here"):
        generate(server, tmp_path, TIMERS, failure(400))
    assert not (tmp_path / "out.yml").exists()
    assert len(generate(server, tmp_path, completion(None)).unanswered) == 1
    assert texts(generate(server, tmp_path, OTHERS)) == texts(generate(server, tmp_path, failure(400)))
    assert len(server.asked) == 4
    assert texts(generate(server, tmp_path, OTHERS, TIMERS, model="another"))[0] == "sing"


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        (failure(401, f"Wrong key {KEY[:10]}***"), "refuses the key in OPENAI_API_KEY", 1),
        (failure(403, f"{KEY} may not"), r"403: \[the key\] may not", 1),
        (failure(404, "No model m"), "404: No model m. Check the model's name", 1),
        (failure(429, "Out of credit", "insufficient_quota"), "429: Out of credit", 3),
        (failure(429, "Slow down"), "429: Slow down", 21),
        (failure(307), "Redirects are not followed", 1),
        (HANG_UP, "does not answer", 3),
        ((200, b"<html>Welcome</html>"), "does not answer as OpenAI's", 1),
        ((200, b'{"choices": [{"mess'), "does not answer as OpenAI's", 1),
        ((200, {"choices": []}), "does not answer as OpenAI's", 1),
        (completion(7), "does not answer as OpenAI's", 1),
    ],
)
def test_a_failure_names_its_cause(server, tmp_path, answer, message, requests):
    with pytest.raises(soda.EndpointError, match=message) as error:
        generate(server, tmp_path, answer)
    assert KEY[:10] not in str(error.value)
    assert len(server.asked) == requests


@pytest.mark.parametrize("form", ["{}?key=hunter2", "http://me:hunter2@{}", "{}", "http://[{}"])
def test_an_address_that_is_none_or_holds_a_secret_is_refused_unquoted(server, tmp_path, form):
    server.url = form.format(server.url if "?" in form else server.url.removeprefix("http://"))
    with pytest.raises(soda.SettingError, match="--llm takes") as error:
        generate(server, tmp_path, TIMERS)
    assert ("hunter2" in str(error.value), server.asked) == (False, [])
