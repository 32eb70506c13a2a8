"""The manual's commands, examples and links work."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import soda
from soda.model.settings import PRESETS
from tests.commands import ENVIRONMENT, run_soda

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


def test_the_guide_leads_to_a_model_that_parses(tmp_path):
    (tmp_path / "cafe.yml").write_text(blocks("docs/guide.md", "yaml")[0])
    for line in "".join(blocks("docs/guide.md", "sh")).splitlines():
        run_soda(*shlex.split(line)[1:], cwd=tmp_path)
    parse = soda.load(tmp_path / "cafe/model.soda").parse("can I get five americanos for 8:30")
    assert (parse.intent, [slot.name for slot in parse.slots]) == ("order", ["count", "drink", "pickup"])


def test_the_guide_leads_from_functions_to_calls(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    lines = blocks("docs/guide.md", "console")[0].splitlines()
    *_, parsed = (run_soda(*shlex.split(line)[2:], cwd=tmp_path).stdout for line in lines if line.startswith("$"))
    assert [line for line in parsed.splitlines() if "({" in line] == lines[-2:]


def test_the_python_page_shows_what_happens():
    failed, attempted = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


def test_a_saved_model_loads_as_the_python_page_says(trained, tmp_path):
    run_soda("export", trained, "--saved-model", "-o", tmp_path / "model")
    more = 'print(model.parse(tf.constant(["", "Call Anna!"]))["intent"])'
    command = [sys.executable, "-c", blocks("docs/python.md", "python")[-1] + more]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    assert "[[b'O' b'O' b'O' b'B-room' b'B-device']]" in done.stdout, done.stderr
    assert "[b'' b'call']" in done.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/safe-commands.md"])
def test_a_page_shows_the_samples_parse(page):
    command, _, shown = blocks(page, "console")[0].partition("\n")
    assert run_soda(*shlex.split(command)[2:]).stdout == shown


def test_every_setting_is_explained():
    page = (ROOT / "docs/presets.md").read_text(encoding="utf-8")
    assert [name for name in vars(PRESETS["base"]) if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`|^    [^\n]*", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert heading in [re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles]
