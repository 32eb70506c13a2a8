"""The page of `soda export --web`, in Chromium."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import soda
from benchmarks.untrained import untrained
from soda.data.reading import read_dataset
from soda.export.exporter import build
from soda.model.settings import PRESETS
from soda.training.trained import Trained
from tests.conftest import FUNCTIONS
from tests.web.pages import PHONE, correct, keep, opened, page_of, save, say
from tools import vectors

# Chromium here has no recognizer, and none would hear anything.
RECOGNIZER = """window.SpeechRecognition = class {
  start() { window.recognition = this; }
  stop() { this.onend(); }
};"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return page_of(soda.loading.SAMPLE, tmp_path_factory.mktemp("page"))


def marks_of(page):
    return page.locator("#result mark").evaluate_all(
        "marks => marks.map((mark) => [mark.dataset.label, mark.textContent])"
    )


def test_a_typed_sentence_shows_its_slots_call_confidence_and_time(browser, folder):
    with opened(browser, folder) as page:
        assert page.locator("article").count() == 1  # the first suggestion's
        text = "dim the living room lamp to 30%"
        say(page, text)
        parse = soda.load("sample").parse(text)
        assert marks_of(page) == [["room", "living room"], ["device", "lamp"], ["brightness", "30%"]]
        expect(page.locator(".call")).to_have_text('set_light(room: "living_room", device: "lamp", brightness: 30)')
        expect(page.locator(".ranking li").first).to_have_text(f"set_light{parse.confidence:.0%}")
        assert 0 < float(page.locator(".time b").inner_text().removesuffix(" ms")) < 1000
        assert json.loads(page.locator("pre").text_content()) == parse.to_dict()

        say(page, "what is for lunch")
        expect(page.locator("h3")).to_have_text("Rejected")
        say(page, "la " * 2000)
        expect(page.locator("#problem")).to_contain_text("1,024 tokens")
        assert page.locator("article").count() == 0
        for chip in page.locator("#suggestions button").all():
            chip.click()
            expect(page.locator("h3").first).to_contain_text(soda.load("sample").parse(chip.inner_text()).intent)
        expect(page.locator("#problem")).to_be_empty()


def test_each_command_has_a_card_and_is_corrected_as_a_sentence_by_itself(browser, tmp_path):
    text = "turn off the lights, but not the kitchen, and set a timer for ten minutes"
    with opened(browser, page_of(vectors.FOLDER / "model.soda", tmp_path), **PHONE) as page:
        say(page, text)
        assert marks_of(page) == [["device", "lights"], ["not room", "kitchen"], ["duration", "ten minutes"]]
        expect(page.locator(".call")).to_have_text(['turn_off(device: "light")', "set_timer(duration: 600)"])
        expect(page.locator(".slots li").nth(1)).to_contain_text("ruled out")
        page.get_by_role("button", name="Correct it").last.tap()
        keep(page.get_by_role("dialog"))
        page.get_by_role("button", name="Correct it").first.tap()
        page.get_by_role("button", name="The whole sentence is one command").tap()
        keep(page.get_by_role("dialog"))
        timer, whole = read_dataset([save(page, tmp_path)]).everything()
    assert (timer.text, timer.intent) == ("set a timer for ten minutes", "set_timer")
    assert [timer.text[slot.start : slot.end] for slot in timer.slots] == ["ten minutes"]
    assert (whole.text, whole.intent, len(whole.slots)) == (text, "turn_off", 3)


def test_a_command_that_is_said_twice_does_not_shift_the_one_to_correct(browser, folder, tmp_path):
    text = "stop the music and stop the music and then set a timer for ten minutes"
    with opened(browser, folder, **PHONE) as page:
        say(page, text)
        expect(page.locator(".call")).to_have_count(2)
        page.get_by_role("button", name="Correct it").last.tap()
        keep(page.get_by_role("dialog"))
        (timer,) = read_dataset([save(page, tmp_path)]).everything()
    assert timer.text == "set a timer for ten minutes"


def test_speech_is_parsed_and_its_server_is_mentioned(browser, folder):
    with opened(browser, folder, RECOGNIZER) as page:
        expect(page.locator("#speech-note")).to_contain_text("may send your voice to a server")
        assert page.evaluate("window.recognition") is None
        page.get_by_role("button", name="Speak").click()
        page.evaluate("recognition.onresult({ results: [[{ transcript: 'call' }], [{ transcript: ' Anna' }]] })")
        assert marks_of(page) == [["contact", "Anna"]]
        page.evaluate("recognition.onerror({ error: 'network' }); recognition.onend()")
        expect(page.locator("#speech-problem")).to_contain_text("cannot reach its server")
        expect(page.get_by_role("button", name="Speak")).to_have_attribute("aria-pressed", "false")
    with opened(browser, folder, "delete window.SpeechRecognition; delete window.webkitSpeechRecognition") as page:
        expect(page.get_by_role("button", name="Speak")).to_be_hidden()


def test_corrections_by_touch_outlast_a_reload_and_are_training_data(browser, folder, tmp_path):
    with opened(browser, folder, **PHONE) as page:
        say(page, " 🙂 kill the big lamp in Zoë's den ")
        editor = correct(page, "turn_off", [("device", "big", "lamp"), ("room", "den"), ("contact", "Zoë")])
        editor.get_by_label("Value of big lamp").fill("lamp")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        keep(editor)
        say(page, "call it a day")
        keep(correct(page, "call"))
        keep(correct(page, "out_of_scope"))
        page.reload()
        expect(page.locator("#correction-count")).to_have_text("2 corrections")
        dataset = read_dataset([save(page, tmp_path)])
        page.get_by_role("button", name="Remove call it a day").tap()
        expect(page.locator("#correction-count")).to_have_text("1 correction")
    lamp, day = dataset.everything()
    assert dataset.notes == []
    assert (lamp.text, lamp.intent) == ("🙂 kill the big lamp in Zoë's den", "turn_off")
    assert [(slot.name, lamp.text[slot.start : slot.end], slot.value) for slot in lamp.slots] == [
        ("device", "big lamp", "lamp"),
        ("contact", "Zoë", None),
        ("room", "den", None),
    ]
    assert (day.text, day.intent, day.slots) == ("call it a day", "out_of_scope", ())


def test_a_browser_that_stores_nothing_still_saves_corrections(browser, folder, tmp_path):
    refusing = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); };"
    with opened(browser, folder, refusing, **PHONE) as page:
        for text in ("ring Anna", "ring Bo"):
            say(page, text)
            keep(correct(page, "call"))
        expect(page.locator("#keeping")).to_contain_text("Save them before you leave")
        assert [each.text for each in read_dataset([save(page, tmp_path)]).everything()] == ["ring Anna", "ring Bo"]


def test_labels_names_and_sentences_stay_text(browser, trained, tmp_path):
    markup = '</script><img src=x onerror="alert(1)"><!--{{export}}' + "long" * 30
    model = Trained.read(trained / "trained.npz")
    intents = tuple(intent + markup for intent in model.labels.intents)
    slots = tuple(replace(slot, role=markup) for slot in model.labels.slots)
    file = tmp_path / "<b>&amp;.soda"
    file.write_bytes(build(replace(model, labels=replace(model.labels, intents=intents, slots=slots)), "soda"))
    with opened(browser, page_of(file, tmp_path, [f"call Anna {markup}"]), **PHONE) as page:
        expect(page.locator("h1")).to_have_text("<b>&amp;")
        expect(page.locator("#result .sentence")).to_have_text(f"call Anna {markup}")
        say(page, "call Anna")
        expect(page.locator("h3")).to_have_text(f"call{markup}")
        keep(correct(page, f"call{markup}", [(f"contact:{markup}", "Anna")]))
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_functions_missing_argument_shows_and_its_boolean_can_be_corrected(browser, function_model, tmp_path):
    with opened(browser, *function_model.export("web", output=tmp_path), **PHONE) as page:
        say(page, "turn on the lights")
        expect(page.locator(".missing")).to_have_text("Still to ask for: room")
        say(page, "douse the kitchen")
        keep(correct(page, "set_lights", [("on:false", "douse"), ("room", "kitchen")]))
        dataset = read_dataset([FUNCTIONS, save(page, tmp_path)])
    (added,) = (each for each in dataset.everything() if each.text == "douse the kitchen")
    assert [slot.label for slot in added.slots] == ["on:false", "room"]
    assert [note for note in dataset.notes if "corrections" in str(note.origin)] == []


@pytest.mark.parametrize(("intents", "slots"), [(0, 2), (2, 0)], ids=["no intents", "no slots"])
def test_a_model_with_only_one_of_its_tasks_is_corrected_in_that_one(browser, tmp_path, intents, slots):
    file = tmp_path / "model.soda"
    file.write_bytes(build(untrained(PRESETS["tiny"], slots, intents), "soda"))
    with opened(browser, page_of(file, tmp_path), **PHONE) as page:
        say(page, "東京へ")
        keep(correct(page, "intent_1" if intents else None, [("slot_00:to", "東", "京")] if slots else []))
        (example,) = read_dataset([save(page, tmp_path)]).everything()
    assert example.intent == ("intent_1" if intents else None)
    assert [(slot.label, slot.start, slot.end) for slot in example.slots] == ([("slot_00:to", 0, 2)] if slots else [])
