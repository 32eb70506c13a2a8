"""The npm package, installed from its tarball, in Chromium and under a strict content security policy."""

import json

import pytest

from tests.web.running import STRICT_POLICY, check_answers, output_of, serving
from tools.web.programs import PACKAGE

VITE = PACKAGE / "node_modules/.bin/vite"


def answers_at(browser, address):
    """The page's and its worker's. Each is JSON, or the message of an error."""
    with browser.new_page() as page:
        page.goto(address)
        return page.evaluate("Promise.all([inPage, inWorker])")


def check_page_and_worker(answers):
    for each in answers:
        assert each.startswith("{"), each
        check_answers(json.loads(each))


def test_a_script_tag_and_a_classic_worker_pass_the_vectors(project, browser):
    with serving(project) as address:
        check_page_and_worker(answers_at(browser, f"{address}/plain.html"))


def test_a_vite_build_and_its_module_worker_pass_the_vectors(project, browser):
    assert output_of(VITE, "build", "--logLevel=warn", cwd=project) == ""
    with serving(project / "dist") as address:
        check_page_and_worker(answers_at(browser, address))


@pytest.mark.parametrize("allowed", [" 'wasm-unsafe-eval'", " connect-src 'self';"])
def test_a_policy_that_forbids_too_much_gives_an_error_that_says_so(project, browser, allowed):
    with serving(project, STRICT_POLICY.replace(allowed, "")) as address, browser.new_page() as page:
        page.goto(f"{address}/plain.html")
        message = page.evaluate("soda.load(new Uint8Array(9)).catch(String)")
    assert message.startswith(f"MissingRuntimeError: {address}/node_modules/soda-nlu/soda.wasm")
    assert "content security policy" in message
