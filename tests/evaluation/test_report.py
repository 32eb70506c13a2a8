import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from soda.data.example import Example, Origin, Span
from soda.evaluation.changes import changes
from soda.evaluation.comparison import Comparison, Contender
from soda.evaluation.comparison_report import comparison_page
from soda.evaluation.metrics import compare, summarize
from soda.evaluation.report import report_page
from tests.evaluation.test_metrics import parsed

HOSTILE = "</script></title><script>alert(1)</script>\"'><img src=x onerror=alert(2)>{{7*7}}"
HEBREW = "Waze נסע חיפה Mall עכשיו"
CASES = [
    (Example("hello", "greet"), parsed("hello", "greet")),
    (Example("bye now", "leave"), parsed("bye now", "greet")),
    (
        Example("🙂 to New York", "go", (Span("city", 5, 13),), Origin("test.csv", 4)),
        parsed("🙂 to New York", "go", Span("city", 9, 13)),
    ),
    (Example(HOSTILE, HOSTILE, (Span(HOSTILE, 2, 8),), Origin(HOSTILE)), parsed(HOSTILE, "go")),
    (Example("hiya", "greet"), parsed("hiya", "greet", rejected=True)),
    (Example("nice day", "oos"), parsed("nice day", "greet")),
    (Example("zebra", "oos"), parsed("zebra", "go", rejected=True)),
    (Example(HEBREW, "go", (Span("a", 9, 13), Span("b", 14, 18))), parsed(HEBREW, "go")),
]
EXAMPLES, PARSES = zip(*CASES, strict=True)


@pytest.fixture(scope="module")
def opener(tmp_path_factory):
    """Opens pages in Chromium, none of which may do anything besides showing itself."""
    path, events = tmp_path_factory.mktemp("report") / "report.html", []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))

        def open_page(html):
            path.write_text(html, encoding="utf-8")
            page.set_viewport_size({"width": 1280, "height": 800})
            page.goto(path.as_uri())
            return page

        yield open_page
    assert events == []


@pytest.fixture
def page(opener):
    outcomes = compare(EXAMPLES, PARSES)
    return opener(report_page(HOSTILE, "data", outcomes, summarize(outcomes), split="valid", threshold=0.5))


@pytest.fixture
def compared(opener):
    """The large model is right but for "hiya", which both reject."""
    better = [parsed(each.text, each.intent, *each.slots, rejected=each.text == "hiya") for each in EXAMPLES]
    contenders = [
        Contender(name, size, 0.001, 0.002, True, True, EXAMPLES, parses)
        for name, size, parses in [("small", 1, PARSES), (HOSTILE, 400e6, better)]
    ]
    return opener(comparison_page("data", Comparison(contenders, "valid")))


def actions(page, group):
    return page.locator(f"#{group} dd span").all_inner_texts()


def shown(page):
    return page.locator("#sentences li:visible > .sentence:nth-child(3)").all_text_contents()


def test_the_page_shows_the_scores_and_every_wrong_sentence(page):
    assert "8 sentences of the valid split" in page.inner_text("main")
    assert page.locator(".cards dd").all_inner_texts()[:2] == ["62.5%", "66.7%"]
    assert (actions(page, "commands"), actions(page, "unrelated")) == (["1", "4", "1"], ["1", "1"])
    assert page.locator("figure svg rect").count() == 2
    groups = {
        group.locator("h3").inner_text(): group.locator("li > .sentence:nth-child(3)").all_text_contents()
        for group in page.locator("#sentences section").all()
    }
    assert groups == {
        "Wrong intent · 2": ["bye now", HOSTILE],
        "Wrong slots · 2": ["🙂 to New York", HEBREW],
        "Unrelated, but acted on · 1": ["nice day"],
        "Wrongly rejected · 1": ["hiya"],
    }


def test_an_intents_wrong_guesses_and_rejections_are_apart_and_leave_out_wrong_slots(page):
    page.locator("#intents tr", has_text="go").locator("a").click()
    assert shown(page) == [HOSTILE]
    page.locator("#intents tr", has_text="greet").locator("a").last.click()
    assert shown(page) == ["hiya"]


def test_what_broke_since_an_earlier_model_is_shown_first_and_fits_a_phone(opener):
    now = compare(EXAMPLES, PARSES)
    earlier = [parsed(each.text, each.intent, *each.slots, rejected=each.text == "hello") for each in EXAMPLES]
    against = changes(HOSTILE, compare(EXAMPLES, earlier), now)
    page = opener(report_page("new", "data", now, summarize(now), threshold=0.5, against=against))
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator("#changes dd").all_inner_texts() == ["7 → 2", "1", "6", "14.3%"]
    sentences = page.locator("#changes li:visible > .sentence:nth-child(3)")
    assert sentences.all_text_contents() == ["bye now", "🙂 to New York", HOSTILE, "hiya", "nice day", HEBREW]
    page.click("#fixed summary")
    assert sentences.last.text_content() == "hello"
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.fill("#threshold [type=number]", "0.8")
    assert page.inner_text("#threshold code") == "soda export --threshold 0.8"


def test_another_threshold_shows_what_an_app_would_do_then(page):
    page.fill("#threshold [type=number]", "0.4")
    assert (actions(page, "commands"), actions(page, "unrelated")) == (["2", "4", "0"], ["2", "0"])
    page.fill("#threshold [type=range]", "0.6")
    assert (actions(page, "commands"), actions(page, "unrelated")) == (["0", "0", "6"], ["0", "2"])


def test_a_further_command_is_shown_as_a_wrong_intent_and_counts_at_each_threshold(opener):
    examples, whole = [Example("hello and go", "greet")], parsed("hello and go", "greet")
    split = replace(whole, then=(replace(parsed("hello and go", "go"), confidence=0.4),))
    before, now = compare(examples, [whole]), compare(examples, [split])
    page = opener(report_page("new", "data", now, summarize(now), threshold=0.3, against=changes("old", before, now)))
    assert page.inner_text("#sentences h3") == "Wrong intent · 1"
    assert [page.inner_text(f"#{part} li span.wrong") for part in ("sentences", "changes")] == ["then go"] * 2
    for threshold, counts in [("0.35", ["0", "1", "0"]), ("0.45", ["1", "0", "0"]), ("0.6", ["0", "0", "1"])]:
        page.fill("#threshold [type=number]", threshold)
        assert actions(page, "commands") == counts
    contenders = [Contender(name, 1, 1, 1, True, True, examples, [each]) for name, each in [("a", whole), ("b", split)]]
    assert opener(comparison_page("data", Comparison(contenders))).inner_text("li span span.wrong") == "then go"


def test_a_right_to_left_sentence_has_its_slots_from_right_to_left(page):
    first, second = (page.locator(f"mark[data-label={label}]").bounding_box() for label in "ab")
    assert second["x"] + second["width"] <= first["x"]


def test_a_comparison_counts_and_lists_a_command_that_every_model_rejects(compared):
    assert "of the valid split" in compared.inner_text("main")
    assert (actions(compared, "commands0"), actions(compared, "commands1")) == (["1", "4", "1"], ["5", "0", "1"])
    for label in ("small: wrongly rejected (1)", "All are wrong (1)"):
        compared.select_option("#fault", label=label)
        assert shown(compared) == ["hiya"]
    compared.select_option("#fault", "disputed")
    compared.select_option("#label", label="go (2)")
    compared.fill("#words", "york")
    assert shown(compared) == ["🙂 to New York"]


@pytest.mark.parametrize(
    ("threshold", "answer"),
    [("0.25", "0.0% passed on, 25.0%"), ("0.3", "12.5% passed on, 37.5%"), ("0.51", "100.0% passed on, 87.5%")],
)
def test_a_cascade_goes_by_its_models_names_and_takes_any_threshold(compared, threshold, answer):
    assert compared.inner_text(".cascade h2") == f"small first, then {HOSTILE} if unsure"
    compared.fill(".cascade [type=number]", threshold)
    assert compared.inner_text(".cascade output").startswith(f"{answer} handled rightly")


def test_expected_and_found_spans_are_marked(page):
    row = page.locator("#sentences li", has_text="test.csv:4")
    assert row.locator("mark.wrong[data-label=city]").all_text_contents() == ["New York", "York"]


def test_sentences_are_filtered_by_label_by_confusion_and_by_words(page):
    page.select_option("#label", label="city (1)")
    assert shown(page) == ["🙂 to New York"]
    page.click(".matrix a[title='leave taken for greet']")
    assert (shown(page), page.inner_text("#shown")) == (["bye now"], "1 of 6")
    page.select_option("#label", "")
    page.fill("#words", "YORK")
    assert shown(page) == ["🙂 to New York"]


def test_markup_in_sentences_and_labels_stays_text_and_nothing_is_fetched(page):
    assert page.title() == f"{HOSTILE} on data"
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert HOSTILE in [mark.get_attribute("data-label") for mark in page.locator("mark").all()]


@pytest.mark.parametrize("report", ["page", "compared"])
def test_the_page_and_each_table_fit_a_phone(report, request):
    page = request.getfixturevalue(report)
    page.set_viewport_size({"width": 390, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    edges = page.locator("th, td").evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().right)")
    assert 300 < max(edges) <= 390
