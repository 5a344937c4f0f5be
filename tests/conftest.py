import gc
import io
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from host.cli import app
from host.settings import Settings
from matches.examples import PLAYERS
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from tests import browsers
from tests.support import ROOT, json_lines, session_for

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=2000)
settings.load_profile("quick")


def pytest_collection_finish():
    """What is loaded by now stays for good, yet the garbage collector would go through it again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test sees the developer's archive, games or clipboard, and a fault in the code is never hidden."""
    monkeypatch.setenv("DMHOST_ARCHIVE", str(tmp_path / "archive"))
    monkeypatch.setenv("DMHOST_GAMES", str(tmp_path / "games"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("DMHOST_DEBUG", "1")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "DMHOST_DISCORD_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    # With either set, pytest works out the whole difference for a failed assert. A planted leak's takes minutes.
    for name in ("CI", "BUILD_NUMBER"):
        monkeypatch.delenv(name, raising=False)
    # Outside Linux, a process that a test starts would find the real clipboard even without a screen.
    paths = [ROOT] if sys.platform == "linux" else [ROOT, ROOT / "tests" / "no_clipboard"]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, paths)))
    # Should a test start the bot by mistake, it finds neither a token nor Discord.
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.setenv("DMHOST_DISCORD_API", "http://127.0.0.1:9/api/v10")
    monkeypatch.setattr("host.console.clipboard.Clipboard.copy", lambda self, content: False)


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path / "archive") as opened:
        yield opened


@pytest.fixture
def new_session(archive):
    """Start a match at a session, and enter some lines that must be accepted."""

    def start(game, *lines, setup=None, names=PLAYERS, match_id="m", draws=False, seed="test", **settings):
        session = session_for(Match(archive, match_id), Settings(**settings), draws)
        session.open(opening_fields(game, names, setup or {}, seed))
        for line in lines:
            answer = session.answer(line)
            assert answer.refusal is None, (line, answer.refusal.message)
        return session

    return start


@pytest.fixture(scope="module")
def playwright():
    """It runs an event loop, so it lasts no longer than the module that needs it."""
    from playwright.sync_api import sync_playwright

    # Where there is no browser to drive, as under Wine, the driver may not start either.
    browsers.chromium()
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    return browsers.launch_chromium(playwright)


@pytest.fixture(scope="module", params=browsers.ENGINES)
def any_browser(request, playwright):
    """A page in each of Chromium, Firefox and WebKit. Starting one takes seconds, so keep such tests few and long."""
    with browsers.page_in(request.param, playwright) as page:
        yield page


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        [only] = self.answers
        return only

    @property
    def answers(self):
        return json_lines(self.out)


@pytest.fixture
def dmhost(capsys, monkeypatch, tmp_path):
    """Run the command in this process. It must end with the status given, if one is."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text="", status=0):
        monkeypatch.setattr(sys, "argv", ["dmhost", *map(str, arguments)])
        typed = io.BytesIO(text if isinstance(text, bytes) else text.encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(typed)))
        capsys.readouterr()
        with pytest.raises(SystemExit) as end:
            app.main()
        result = Result(end.value.code or 0, *capsys.readouterr())
        assert status in (None, result.status), result
        return result

    return run
