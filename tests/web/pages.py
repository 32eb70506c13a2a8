"""Opens the page of `soda export --web` as a colleague does: from a disk, with no network."""

from contextlib import contextmanager

import soda
from soda.export.web_page import export_file

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def page_of(model, output, suggestions=()):
    """Gives the page's folder."""
    return export_file(soda.load(model), model, output, suggestions)


@contextmanager
def opened(browser, folder, first_script="", **options):
    """Fails if the page raises an error or a dialog, breaks its own policy, or asks for anything at all."""
    address, events = (folder / "index.html").as_uri(), []
    with browser.new_context(offline=True, **options) as context:
        page = context.new_page()
        page.add_init_script(first_script)
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: events.append(error))
        page.on("console", lambda message: message.type == "error" and events.append(message.text))
        page.on("request", lambda request: request.url == address or events.append(request.url))
        page.goto(address)
        page.wait_for_selector("#labels li")
        yield page
    assert events == []


def say(page, text):
    page.get_by_role("searchbox", name="Sentence").fill(text)


def correct(page, intent, slots=(), command=0):
    """By touch. It removes every slot, and then marks each of `slots`: a label, its first word and its last."""
    page.get_by_role("button", name="Correct it").nth(command).tap()
    editor = page.get_by_role("dialog")
    while (removers := editor.get_by_role("button", name="Remove")).count():
        removers.first.tap()
    if intent:
        editor.get_by_label("Intent").select_option(intent)
    for label, *ends in slots:
        for word in ends:
            editor.get_by_role("group", name="Words").get_by_role("button", name=word, exact=True).tap()
        if (chip := editor.get_by_role("group", name="Slot").get_by_role("button", name=label, exact=True)).count():
            chip.tap()
        else:
            editor.get_by_label("Other slots").select_option(label)
    return editor


def keep(editor):
    editor.get_by_role("button", name="Keep correction").tap()


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as training data").tap()
    file = folder / download.value.suggested_filename
    download.value.save_as(file)
    return file
