"""One way to drive a page in Chromium, Firefox and WebKit, as Debian ships them.

Each runs in a window on a virtual screen, so its clipboard is a real one, which another program reads. Playwright
needs its own builds of Firefox and WebKit, so those two are sent WebDriver's commands instead.
"""

import base64
import http.client
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

ENGINES = ("chromium", "firefox", "webkit")
PATIENCE = 30
DEAD_PORT = 9
"""The proxy's port on loopback, where nothing listens. So a browser reaches nothing outside."""
KEYS = {"Enter": "\ue007", "Control": "\ue009", "Shift": "\ue008", "Escape": "\ue00c", "Backspace": "\ue003"}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip(f"needs {names[0]} on the PATH")
    return found


def chromium():
    return program("chromium", "chromium-browser", "google-chrome")


def launch_chromium(playwright, **options):
    return playwright.chromium.launch(
        executable_path=chromium(),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        **options,
    )


class AnyPage:
    """A page in any of the three. A selector is CSS, and a script is the text of a JavaScript function.

    Each kind has `goto(url)`, `run(script, argument)`, `click(selector)`, `press("Control+v")`, `type(text)`,
    `choose_file(selector, path)` and `screenshot(path)`.
    """

    def __init__(self, environment):
        self._environment = environment

    def until(self, script, argument=None):
        """Wait until the script gives a true value, and return that."""
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(script, argument)):
            assert time.monotonic() < deadline, f"{script} {argument}\n{self.run('() => document.body.innerText')}"
            time.sleep(0.03)
        return found

    def text(self, selector, containing=""):
        """Wait until an element holds those words, and return all of its text."""
        script = """([selector, words]) => [...document.querySelectorAll(selector)]
            .map((element) => element.innerText).find((text) => text.includes(words))"""
        return self.until(script, [selector, containing])

    def copy_elsewhere(self, text):
        """Put a text on the clipboard, as a chat program would."""
        quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._xclip(input=text.encode(), **quietly)
        while self.clipboard() != text.encode():
            time.sleep(0.01)

    def clipboard(self, kind="UTF8_STRING"):
        """The bytes that a chat program would get. For a picture, the kind is "image/png"."""
        return self._xclip("-out", "-target", kind, capture_output=True).stdout

    def _xclip(self, *arguments, **options):
        command = [program("xclip"), "-selection", "clipboard", *arguments]
        return subprocess.run(command, env=self._environment, timeout=PATIENCE, **options)


class ChromiumPage(AnyPage):
    def __init__(self, environment, page):
        super().__init__(environment)
        self._page = page
        self.run, self.click, self.choose_file = page.evaluate, page.click, page.set_input_files
        self.press, self.type = page.keyboard.press, page.keyboard.type

    def goto(self, url):
        self._page.goto("about:blank")
        self._page.goto(url)

    def screenshot(self, path):
        self._page.screenshot(path=path)


class WebDriverPage(AnyPage):
    """`_command` takes a command's name in Firefox's protocol, its path in WebKit's, and its arguments."""

    def goto(self, url):
        for address in ("about:blank", url):
            self._command("Navigate", "/url", {"url": address})

    def run(self, script, argument=None):
        body = {"script": f"return ({script})(arguments[0])", "args": [argument]}
        return self._command("ExecuteScript", "/execute/sync", body)

    def click(self, selector):
        element = self._element(selector)
        self._command("ElementClick", f"/element/{element}/click", {"id": element})

    def press(self, key):
        keys = key.split("+")
        self._keys([*(("keyDown", each) for each in keys), *(("keyUp", each) for each in reversed(keys))])

    def type(self, text):
        self._keys([(move, letter) for letter in text for move in ("keyDown", "keyUp")])

    def choose_file(self, selector, path):
        element = self._element(selector)
        self._command("ElementSendKeys", f"/element/{element}/value", {"id": element, "text": str(path)})

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._command("TakeScreenshot", "/screenshot", None)))

    def _element(self, selector):
        [element] = self.until("(selector) => document.querySelector(selector)", selector).values()
        return element

    def _keys(self, moves):
        actions = [{"type": move, "value": KEYS.get(key, key)} for move, key in moves]
        self._command("PerformActions", "/actions", {"actions": [{"type": "key", "id": "keys", "actions": actions}]})


class FirefoxPage(WebDriverPage):
    """Firefox takes the commands itself, over Marionette: each message is its length, a colon and JSON."""

    def __init__(self, environment, stream):
        super().__init__(environment)
        self._stream = stream
        self._receive()
        self._command("NewSession", "", {})

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _command(self, name, path, body):
        message = json.dumps([0, 1, f"WebDriver:{name}", body or {}]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, (name, body, error)
        return result.get("value")


class WebKitPage(WebDriverPage):
    def __init__(self, environment, port):
        super().__init__(environment)
        self._port, self._session = port, ""
        proxy = dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{DEAD_PORT}")
        wanted = {"proxy": {"proxyType": "manual", "noProxy": ["127.0.0.1"], **proxy}}
        self._session = "/" + self._command("", "", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def _command(self, name, path, body, method=None):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        try:
            method = method or ("GET" if body is None else "POST")
            connection.request(method, f"/session{self._session}{path}", None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.loads(response.read())["value"]
        finally:
            connection.close()
        assert response.status == 200, (path, body, value)
        return value

    def close(self):
        self._command("", "", None, "DELETE")


@contextmanager
def page_in(engine, playwright):
    with ExitStack() as closing:
        home = Path(closing.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        screen = closing.enter_context(_running(program("Xvfb"), "-displayfd", "1", stdout=subprocess.PIPE))
        own = {"DISPLAY": f":{int(screen.stdout.readline())}", "HOME": str(home), "NO_AT_BRIDGE": "1"}
        environment = os.environ | own
        if engine == "chromium":
            browser = closing.enter_context(launch_chromium(playwright, headless=False, env=environment))
            yield ChromiumPage(environment, browser.new_page())
        else:
            yield (_firefox if engine == "firefox" else _webkit)(closing, home, environment)


def _firefox(closing, home, environment):
    port = _free_port()
    settings = {"marionette.port": port, "network.proxy.type": 1, "network.proxy.failover_direct": False}
    for kind in ("http", "ssl"):
        settings |= {f"network.proxy.{kind}": "127.0.0.1", f"network.proxy.{kind}_port": DEAD_PORT}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (home / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program("firefox-esr", "firefox"), "--marionette", "--no-remote", "--profile", home]
    firefox = closing.enter_context(_running(*command, env=environment))
    connection = closing.enter_context(_connect(firefox, port))
    return FirefoxPage(environment, closing.enter_context(connection.makefile("rwb")))


def _webkit(closing, home, environment):
    port = _free_port()
    driver = closing.enter_context(_running(program("WebKitWebDriver"), f"--port={port}", env=environment))
    _connect(driver, port).close()
    page = WebKitPage(environment, port)
    closing.callback(page.close)
    return page


@contextmanager
def _running(*command, stdout=subprocess.DEVNULL, env=None):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, env=env) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def _connect(process, port):
    while process.poll() is None:
        with suppress(ConnectionError):
            return socket.create_connection(("127.0.0.1", port), timeout=2 * PATIENCE)
        time.sleep(0.03)
    raise AssertionError(f"{process.args[0]} ended before it listened")
