"""Each bomb goes to the real command, in a process with capped memory."""

import resource
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT


def _aliases(path):
    rows = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    path.write_text("\n".join(["a0: &a0 [lol]", *rows, "nlu: *a11"]))


def _merges(path):
    path.write_text(
        "\n".join(["a0: &a0 {x: y}"] + [f"a{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}]}}" for n in range(1, 60)])
    )


def _zip(path, mebibytes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("agent.json", "w") as member:
        for _ in range(mebibytes):
            member.write(b" " * (1 << 20))


def _sparse(path):
    with path.open("wb") as file:
        file.truncate(4 << 30)


def _templates(path, sentence, rules):
    rules = "".join(f'\n  {name}: "{body}"' for name, body in rules.items())
    path.write_text(f'intents: {{a: {{data: [{{sentences: ["{sentence}"]}}]}}}}\nexpansion_rules:{rules}')


BOMBS = {
    "aliases.yml": (_aliases, "aliases are past the limit"),
    "merges.yml": (_merges, "limit of"),
    "nested.yml": (lambda path: path.write_text("nlu: " + "[" * 1_000_000), "limit of 64 levels"),
    "nested.json": (lambda path: path.write_text("[" * 1_000_000), "limit of 64 levels"),
    "nested.jsonl": (lambda path: path.write_text('{"text": "a"}\n' + '{"a":' * 200_000), "limit of 64 levels"),
    "large.zip": (lambda path: _zip(path, 130), "limit of 128 MiB"),
    "dense.zip": (lambda path: _zip(path, 20), "limit of 200 times"),
    "large.csv": (_sparse, "limit of 128 MiB"),
    "circle.yaml": (lambda path: _templates(path, "<a>", {"a": "x [<b>]", "b": "<a>"}), "limit: <a> → <b> → <a>"),
    "doubling.yaml": (
        lambda path: _templates(path, "<r40>", {"r0": "x"} | {f"r{n + 1}": f"<r{n}> <r{n}>" for n in range(40)}),
        "limit of",
    ),
    "chain.yaml": (lambda path: _templates(path, "<r0>", {f"r{n}": f"<r{n + 1}>" for n in range(999)}), "limit of 64"),
    "brackets.yaml": (lambda path: _templates(path, "(" * 5000 + "x" + ")" * 5000, {}), "limit of 64"),
    "marks.md": (lambda path: path.write_text("## intent:a\n- " + "[a]{" * 500_000), "limit of 16 KiB"),
}


def _cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_within_two_seconds_and_a_gigabyte(tmp_path, name):
    write, limit = BOMBS[name]
    write(tmp_path / name)
    capped = "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)); runpy.run_module('soda')"
    before = _cpu_seconds()
    command = [sys.executable, "-c", capped, "data", "check", tmp_path / name]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1), run.stderr
    assert name in run.stderr
    assert limit in run.stderr
    assert _cpu_seconds() - before < 2


def test_aliases_of_a_modest_size_are_followed(read):
    text = "nlu:\n- &first {intent: a, examples: [{text: x}]}\n- {<<: *first, intent: b}\n"
    assert [(example.text, example.intent) for example in read({"a.yml": text}).unsplit] == [("x", "a"), ("x", "b")]


def test_a_yaml_tag_runs_no_code(read, tmp_path):
    text = f"nlu:\n- intent: a\n  examples: !!python/object/apply:os.mkdir [{tmp_path / 'made'}]\n"
    assert len(read({"a.yml": text}).unsplit) == 1
    assert not (tmp_path / "made").exists()
