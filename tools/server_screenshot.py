"""Takes the picture of the server's page that the docs show.

python -m tools.server_screenshot SENTENCE MODEL...
"""

import sys
from pathlib import Path

from tools.browser import opened
from tools.serving import serving

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "server.png"


def main(sentence: str, *models: str) -> None:
    with serving(*models) as server, opened(server.url) as page:
        page.set_viewport_size({"width": 1100, "height": 300})
        page.get_by_label("Sentence").fill(sentence)
        page.wait_for_selector("article")
        page.screenshot(path=PICTURE, full_page=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
