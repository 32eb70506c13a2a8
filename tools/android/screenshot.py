"""Makes the docs' picture of the app from those that its tests leave.

pytest tests/android/test_screens.py && python -m tools.android.screenshot
"""

from PIL import Image

from tools.android.programs import ROOT

SCREENS = ROOT / "build" / "android" / "screens"
PICTURE = ROOT / "docs" / "images" / "android.png"


def main() -> None:
    screens = [Image.open(SCREENS / f"{name}.png").reduce(2) for name in ("several", "question", "dark")]
    picture = Image.new("RGB", (sum(screen.width for screen in screens), screens[0].height))
    for place, screen in enumerate(screens):
        picture.paste(screen, (place * screen.width, 0))
    PICTURE.parent.mkdir(exist_ok=True)
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
