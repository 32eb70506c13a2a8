import hashlib
import json
import re
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from click.testing import CliRunner

from tools.download_data import ROOT, main

PINS = json.loads((ROOT / "tools" / "benchmark_data.json").read_text())


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "served").mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def download(tmp_path, files):
    (tmp_path / "pins.json").write_text(json.dumps({"set": {"terms": "CC0.", "files": files}}))
    return CliRunner().invoke(main, ["--sources", tmp_path / "pins.json", "-o", tmp_path / "data"])


def pin(url, content, **fields):
    return {"url": url, "sha256": hashlib.sha256(content).hexdigest(), **fields}


def test_a_file_is_downloaded_once(server, tmp_path):
    (tmp_path / "served" / "a").write_bytes(b"hello")
    files = {"set/train/a": pin(f"{server}/a", b"hello")}
    assert download(tmp_path, files).exit_code == 0
    assert (tmp_path / "data/set/train/a").read_bytes() == b"hello"
    assert "already there" in download(tmp_path, files).output


def test_a_changed_or_missing_file_is_refused_and_the_others_still_come(server, tmp_path):
    (tmp_path / "served" / "a").write_bytes(b"changed")
    files = {"a": pin(f"{server}/a", b"hello"), "b": pin(f"{server}/b", b""), "c": pin(f"{server}/a", b"changed")}
    run = download(tmp_path, files)
    assert run.exit_code == 1
    assert "its checksum is" in run.output
    assert "404" in run.output
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["c"]


def test_rows_are_taken_from_an_archive(server, tmp_path):
    (tmp_path / "rows").write_text('{"id": "1", "worker": 2, "utt": "\\u00e4"}\n')
    with tarfile.open(tmp_path / "served" / "a.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "rows", "data/de.jsonl")
    wanted = '{"id": "1", "utt": "ä"}\n'.encode()
    download(tmp_path, {"de": pin(f"{server}/a.tar.gz", wanted, member="data/de.jsonl", fields=["id", "utt"])})
    assert (tmp_path / "data" / "de").read_bytes() == wanted


def test_the_pins_are_those_of_the_data_that_the_figures_come_from(public_data):
    for data_set in PINS.values():
        for place, pinned in data_set["files"].items():
            assert hashlib.sha256((public_data / place).read_bytes()).hexdigest() == pinned["sha256"]
            assert re.search("/[0-9a-f]{40}/", pinned["url"]) or "member" in pinned
