"""Takes the picture of the page of `soda export --web` that docs/web.md shows.

python -m tools.web.screenshot
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from soda.export.web_page import export_file
from soda.loading import SAMPLE, load
from tools.web.programs import ROOT

PICTURE = ROOT / "docs" / "images" / "web.png"
SENTENCE = "dim the living room lamp to 30% please"
DESKTOP, PHONE, GAP, HEIGHT = 860, 375, 20, 760


def main() -> None:
    picture = Image.new("RGB", (DESKTOP + GAP + PHONE, HEIGHT), "white")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        address = (export_file(load(SAMPLE), SAMPLE, Path(folder), []) / "index.html").as_uri()
        desktop = browser.new_page(viewport={"width": DESKTOP, "height": HEIGHT})
        phone = browser.new_page(viewport={"width": PHONE, "height": HEIGHT}, color_scheme="dark", is_mobile=True)
        for page in (desktop, phone):
            page.goto(address)
            page.wait_for_selector("article")
            page.get_by_role("searchbox").clear()
            page.get_by_role("searchbox").press_sequentially(SENTENCE)
        phone.get_by_role("button", name="Correct it").click()
        phone.get_by_role("button", name="lamp", exact=True).click()
        for page, left in ((desktop, 0), (phone, DESKTOP + GAP)):
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
