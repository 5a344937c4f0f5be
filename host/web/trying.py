"""What the desk keeps while a game is tried out: practice matches, and a playtest. None of it reaches the archive."""

from __future__ import annotations

import secrets
from collections import OrderedDict
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import Any, TypeVar

from host.errors import as_refusal
from host.folders import games_folder
from host.playtest import run
from host.playtest.page import page_of
from host.playtest.practice import Practice
from host.playtest.report import Report
from host.scripts.finding import game_with_id
from host.setups import script_files
from host.web import setup_form
from host.web.wording import for_page
from render.theme.look import Look
from rules import catalogue
from rules.events import Refusal
from rules.script_id import ScriptId

T = TypeVar("T")

MOST_PRACTICES = 6
DRAFT_NAME = "draft"


class ChosenGame(setup_form.FilledSetup):
    """A game by its id, or else the workshop's script; with the setup as the form for a new match has it."""

    game: str = ""
    script: str = ""

    def game_and_setup(self) -> tuple[str, dict[str, Any]]:
        game = game_with_id(self.game) if self.game else draft_script(self.script)
        return game, setup_form.answered_setup(catalogue.game_class(game).setup_model(), self)


def draft_script(text: str) -> ScriptId:
    """Its pictures are looked for where it will be kept."""
    script = ScriptId(DRAFT_NAME, script_files.as_a_script(text))
    if not script.text.strip():
        raise Refusal("usage", "The workshop has no script yet.")
    script_files.FOLDERS.setdefault(script.text, games_folder())
    return script


class Practices:
    """The latest few, each by a key that its tab keeps through a reload."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[Practice, Lock]] = OrderedDict()
        self._lock = Lock()

    def add(self, practice: Practice) -> str:
        with self._lock:
            self._kept[key := secrets.token_hex(8)] = practice, Lock()
            if len(self._kept) > MOST_PRACTICES:
                self._kept.popitem(last=False)
        return key

    def use(self, key: str, work: Callable[[Practice], T]) -> T:
        with self._lock:
            if key not in self._kept:
                raise Refusal("stale", "This practice match is no longer kept. Press Start again.")
            self._kept.move_to_end(key)
            practice, its_lock = self._kept[key]
        with its_lock:
            return work(practice)


class RunningPlaytest:
    """It runs on a thread of its own, which only waits for the processes that play."""

    def __init__(self, playtest: run.Playtest, count: int | None, cores: int, look: Look) -> None:
        self.key, self.playtest = secrets.token_hex(8), playtest
        self.title = catalogue.page(playtest.plan.game).title
        self.page: str | None = None
        self.findings: list[str] = []
        self.failure = ""
        self._stopping = Event()
        Thread(target=self._run, args=(count, cores, look), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _run(self, count: int | None, cores: int, look: Look) -> None:
        try:
            run.run(self.playtest, count, cores, should_stop=self._stopping.is_set)
            report = Report(self.playtest)
            self.findings = [*report.faults(), *report.doubts()]
            self.page = page_of(report, look)
        except Exception as error:
            self.failure = for_page(as_refusal(error).message)
