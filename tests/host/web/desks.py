"""A running `dmhost desk`, and a host at one of its tabs."""

import asyncio
import http.client
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp

from tests.support import DMHOST


class RunningDesk:
    def __init__(self, folder, *arguments, environment=None):
        # The desk keeps its address in the user's own folder.
        home = dict.fromkeys(("HOME", "USERPROFILE", "XDG_CONFIG_HOME"), str(Path(folder).parent / "home"))
        self.process = subprocess.Popen(
            [*DMHOST, "desk", *arguments, "--json", "--no-browser", "--archive", str(folder)],
            stdout=subprocess.PIPE,
            env=os.environ | home | (environment or {}),
        )
        self.url = json.loads(self.process.stdout.readline())["url"].partition("#")[0]
        self.port, self.path = urlsplit(self.url).port, urlsplit(self.url).path

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def request(self, path, body=None, **headers):
        """A path that begins with a slash goes without the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
            whole = path if path.startswith("/") else self.path + path
            connection.request(
                "GET" if body is None else "POST", whole, data, {k.replace("_", "-"): v for k, v in headers.items()}
            )
            response = connection.getresponse()
            response.content = response.read()
            return response
        finally:
            connection.close()

    def ask(self, path, body=None):
        return json.loads(self.request(path, body).content)


def first_word_from(desk, path, **headers):
    async def listen():
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(f"http://127.0.0.1:{desk.port}{path}", headers=headers) as watching,
        ):
            return await watching.receive_json()

    try:
        # Playwright may be running an event loop on this thread.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, listen()).result()
    except aiohttp.WSServerHandshakeError as refused:
        return refused.status


class Tab:
    def __init__(self, browser, url, width=1400, height=860, scheme="light"):
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme=scheme,
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        self.page.goto(url)
        self.box, self.reading = self.page.locator("textarea"), self.page.locator(".message .reading")
        self.dialog = self.page.get_by_role("dialog")
        self.notice, self.copied = self.page.locator(".notice").first, self.page.locator(".clipboard")

    def paste(self, text):
        self.box.wait_for()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def field(self, label):
        """The one with just that label, or else the first whose label holds it. An open dialog hides the rest."""
        self.page.get_by_label(label).first.wait_for(state="attached")
        within = self.dialog.last if self.dialog.count() else self.page
        exact = within.get_by_label(label, exact=True)
        return exact.first if exact.count() else within.get_by_label(label).first

    def fill(self, texts):
        for label, text in texts.items():
            self.field(label).fill(text)

    def drag(self, start, end):
        self.spot(start).drag_to(self.spot(end))

    def download(self):
        with self.page.expect_download() as download:
            self.button("Download").click()
        return download.value

    def go_home(self):
        self.page.get_by_role("link", name="all matches").click()

    def look(self, name):
        """The page must fit its window. With DMHOST_SCREENSHOTS set to a folder, its picture is saved there."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        if folder := os.environ.get("DMHOST_SCREENSHOTS"):
            self.page.wait_for_timeout(1000)
            self.page.screenshot(path=Path(folder) / f"{name}.png")

    def menu(self, name):
        self.page.locator(".menu").wait_for()
        if (more := self.button("More")).is_visible():
            more.click()
        self.page.locator(".menu nav").get_by_text(name).click()

    def spot(self, words):
        return self.page.locator(f'polygon[aria-label="{words}"]').first

    def clipboard(self):
        """Its text, or its picture's width and height."""
        return self.page.evaluate(
            """async () => {
                const [item] = await navigator.clipboard.read();
                if (!item.types.includes("image/png")) return navigator.clipboard.readText();
                const picture = await createImageBitmap(await item.getType("image/png"));
                return [picture.width, picture.height];
            }"""
        )
