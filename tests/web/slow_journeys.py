"""Whole journeys, which `make test-web` runs and `make test` does not."""

import os
import re
import shutil
import subprocess
import sys

import soda
from tests.commands import run_soda
from tests.web.pages import PHONE, correct, keep, opened, page_of, save, say
from tests.web.running import in_node, output_of
from tests.web.test_browser import VITE, answers_at, check_page_and_worker
from tools.web import committed
from tools.web.programs import ROOT


def test_the_committed_files_are_what_the_compilers_make():
    for file, maker in committed.MAKERS.items():
        assert maker.build() == file.read_bytes(), file.name


def test_a_correction_is_learned_and_shows_in_the_next_page(browser, tmp_path):
    text = "make it cosy in the 🛋 snug"
    with opened(browser, page_of(soda.loading.SAMPLE, tmp_path), **PHONE) as page:
        say(page, text)
        assert page.locator("h3").inner_text() != "turn_on"
        keep(correct(page, "turn_on", [("room", "🛋", "snug")]))
        corrections = save(page, tmp_path)
    run_soda("train", "sample", corrections, "--preset=tiny", "--epochs=4", "-o", tmp_path / "model")
    run_soda("export", tmp_path / "model", "--web")
    with opened(browser, tmp_path / "model/web") as page:
        say(page, text)
        assert page.locator(".call").text_content() == 'turn_on(room: "🛋 snug")'


def test_an_install_from_the_sdist_makes_the_page_without_clang_or_node(browser, tmp_path):
    for name in output_of("git", "ls-files", cwd=ROOT).splitlines():
        (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "clone" / name, follow_symlinks=False)
    # The wheel is built from the sdist.
    output_of(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, tmp_path / "clone")
    output_of(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    output_of(programs / "pip", "install", *tmp_path.glob("*.whl"), env=variables)
    output_of(programs / "soda", "export", "sample", "--web", cwd=tmp_path, env={"PATH": str(programs)})
    with opened(browser, tmp_path / "web") as page:
        say(page, "call Anna")
        assert page.locator("h3").inner_text() == "call"


def test_vites_development_server_passes_the_vectors(project, browser):
    """It prepares dependencies in another way than a build does."""
    command = [VITE, "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(
        command, cwd=project, stdout=subprocess.PIPE, text=True, env=os.environ | {"NO_COLOR": "1"}
    ) as vite:
        try:
            address = next(found[0] for line in vite.stdout if (found := re.search(r"http://127\S+", line)))
            check_page_and_worker(answers_at(browser, address))
        finally:
            vite.terminate()


def test_commonjs_can_require_it_and_dropped_models_are_freed(project):
    program = """
        const { load } = (await import("node:module")).createRequire(process.cwd() + "/")("soda-nlu");
        const bytes = readFileSync(given);
        for (let count = 0; count < 5000; count++) (await load(bytes)).parse("call Anna");
        return process.memoryUsage().rss;"""
    assert in_node(project, program, str(soda.loading.SAMPLE)) < 5000 * soda.loading.SAMPLE.stat().st_size / 3
