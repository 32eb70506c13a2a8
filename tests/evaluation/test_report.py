import shutil

import pytest
from playwright.sync_api import sync_playwright

from soda.data.example import Example, Origin, Span
from soda.evaluation.metrics import compare, summarize
from soda.evaluation.report import report_page
from tests.evaluation.test_metrics import parsed

HOSTILE = "</script></title><script>alert(1)</script>\"'><img src=x onerror=alert(2)>{{7*7}}"
CASES = [
    (Example("hello", "greet"), parsed("hello", "greet")),
    (Example("bye now", "leave"), parsed("bye now", "greet")),
    (
        Example("🙂 to New York", "go", (Span("city", 5, 13),), Origin("test.csv", 4)),
        parsed("🙂 to New York", "go", Span("city", 9, 13)),
    ),
    (Example(HOSTILE, HOSTILE, (Span(HOSTILE, 2, 8),), Origin(HOSTILE)), parsed(HOSTILE, "go")),
]


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """The page in Chromium, and whatever it did besides showing itself."""
    outcomes = compare(*zip(*CASES, strict=True))
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(report_page(HOSTILE, "data", outcomes, summarize(outcomes)), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        events = []
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))
        page.goto(path.as_uri())
        yield page, events


@pytest.fixture
def page(opened):
    opened[0].click("a[data-filter='']")
    return opened[0]


def shown(page):
    return page.locator("#mistakes li:visible > .sentence:nth-child(3)").all_text_contents()


def test_the_page_shows_the_scores_and_every_wrong_sentence(page):
    assert page.locator(".cards div").first.inner_text().split("\n") == ["Intent accuracy", "50.0%"]
    assert shown(page) == ["bye now", HOSTILE, "🙂 to New York"]
    assert page.locator("figure svg rect").count() == 2


def test_expected_and_found_spans_are_marked(page):
    row = page.locator("#mistakes li", has_text="test.csv:4")
    assert row.locator("mark.wrong[data-label=city]").all_text_contents() == ["New York", "York"]


def test_sentences_are_filtered_by_label_by_confusion_and_by_words(page):
    page.select_option("#label", label="city (1)")
    assert shown(page) == ["🙂 to New York"]
    page.click(".matrix a[title='leave taken for greet']")
    assert (shown(page), page.inner_text("#shown")) == (["bye now"], "1 of 3")
    page.select_option("#label", "")
    page.fill("#words", "YORK")
    assert shown(page) == ["🙂 to New York"]


def test_markup_in_sentences_and_labels_stays_text_and_nothing_is_fetched(page, opened):
    assert page.title() == f"{HOSTILE} on data"
    assert (page.locator("script").count(), page.locator("img").count(), opened[1]) == (1, 0, [])
    assert HOSTILE in [mark.get_attribute("data-label") for mark in page.locator("mark").all()]


def test_the_page_fits_a_phone(page):
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
