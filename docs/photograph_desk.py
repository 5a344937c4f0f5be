"""Take the manual's picture of the desk, which needs Chromium: uv run python -m docs.photograph_desk"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from matches.examples import example
from tests.host.chat.hosting import prepare
from tests.host.web.desks import RunningDesk, Tab

PICTURE = Path(__file__).parent / "pictures" / "desk.png"

if __name__ == "__main__":
    *earlier, last, coming = example("square-up").lines[:12]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        prepare(folder, "square-up", places={}, lines=[*earlier, "/skip all", last])
        with RunningDesk(folder, "m") as desk:
            tab = Tab(playwright.chromium.launch(executable_path=shutil.which("chromium")), f"{desk.url}#match/m")
            tab.box.wait_for()
            tab.press("Enter")
            expect(tab.copied).to_contain_text("picture")
            tab.paste(f"ill go {coming.partition(': ')[2].lower()} pls")
            expect(tab.reading).to_contain_text("Reads as")
            tab.page.wait_for_timeout(1500)
            tab.page.screenshot(path=PICTURE)
    Image.open(PICTURE).convert("RGB").quantize(dither=Image.Dither.NONE).save(PICTURE, optimize=True)
