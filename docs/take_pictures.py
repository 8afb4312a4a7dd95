"""Take the tutorial's pictures. Run this in the tutorial's folder, while its server is running."""

import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).parent / "images"
SENTENCE = "zwei Fahrkarten nach Hamburg für morgen"
WIDTH = 800
# Each page's picture, and how much of its top is shown.
PAGES = {
    "preview.html": ("preview", 340),
    "first.html": ("evaluation", 610),
    "second.html": ("baseline", 640),
}


def take(page: Page, name: str, height: int) -> None:
    path = IMAGES / f"{name}.png"
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.screenshot(path=path)
    Image.open(path).quantize(64).save(path, optimize=True)


def main(server: str = "http://localhost:8080") -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for file, (name, height) in PAGES.items():
            page.goto(Path(file).resolve().as_uri())
            take(page, name, height)
        page.goto(server)
        page.get_by_label("Sentence").fill(SENTENCE)
        page.keyboard.press("Enter")
        page.locator("#result").wait_for()
        take(page, "server", 560)


if __name__ == "__main__":
    main(*sys.argv[1:])
