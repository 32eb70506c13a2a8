"""Opens a page in Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def opened(address):
    """Fails if the page raises an error or a dialog, or asks for anything that is not under its own address."""
    with sync_playwright() as playwright:
        page, events = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(), []
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda request: request.url.startswith(address) or events.append(request.url))
        page.goto(address)
        yield page
    assert events == []
