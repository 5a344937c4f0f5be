"""Ways to play a match in a test: in memory, and through the installed command."""

import json
import subprocess
import sys
import time
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from textwrap import dedent

import pytest

from host.backups.mirror import MatchMirror
from host.console.clipboard import Clipboard
from host.console.copying import copy
from host.plugins.contract import random_lines
from host.session.commands.dispatch import decide
from host.session.in_memory.rehearsal import Rehearsal
from host.session.session import Session
from render.output.terminal import board_text
from rules.events import Refusal, heard
from rules.moves import exact
from rules.seats import View, named


class Table(Rehearsal):
    """Ana is the DMO, and Ben the EC."""

    def named(self, text):
        return named(text, self.timeline.details.names)

    def told(self, line, view=View.PUBLIC):
        """Enter a line that must be accepted, and answer with what the viewer hears."""
        self.play(line)
        return self.named(" ".join(e["text"] for e in self.timeline.entries[-1].get("events", ()) if _hears(view, e)))

    def taken(self, line):
        """Enter a line, or else the proposal that it must bring, and answer with what the room hears."""
        verdict = self.enter(line)
        if verdict.refusal:
            self.play(f"{verdict.fields['seat']}: {verdict.fields['proposal']}")
        return self.named(" ".join(event.text for event in self.latest()))

    def fate(self, text, name=None):
        """What would become of a message: its move, a proposal and then "?", "chat", or None for a refusal."""
        fields = decide(self.timeline, f"{name or self.waiting[0]}: {text}").fields
        if "proposal" in fields:
            return f"{fields['proposal']}?"
        return "chat" if "chatter" in fields else fields.get("move")

    def refused(self, line):
        """Enter a line that must be refused, and answer with `kind: message`."""
        before = self.game
        with pytest.raises(Refusal) as caught:
            self.play(line)
        assert self.game is before
        return self.named(f"{caught.value.kind}: {caught.value.message}")

    def board(self, view=View.PUBLIC, index=0):
        return picture(board_text(self.game.scene(view).boards[index]).plain.replace("[", " ").replace("]", " "))

    def latest(self, view=View.PUBLIC):
        return heard(self.timeline.now.position.events, view)

    @property
    def scores(self):
        return tuple(self.game.observe(View.HOST).scores)

    @property
    def waiting(self):
        return [self.timeline.details.names[seat] for seat in self.game.waiting()]

    @property
    def winner(self):
        outcome = self.game.outcome
        return outcome and outcome.winner and self.timeline.details.names[outcome.winner]


def read(game, seat, text):
    """The move that the text is read as outright, or a Refusal."""
    return exact.read(game.in_play.shape(seat), text, seat)


def _hears(view, event):
    return view.hears(View(event.get("to", "public")))


def session_for(match, settings, draws=True, now=lambda: time.time()):
    """A session that can copy, as the console's can."""
    session = Session(match, settings, now, draws)
    session.delivery_commands["/copy"] = partial(copy, Clipboard(outlives_process=False))
    session.mirror = settings.mirror_folder and MatchMirror(match, settings.mirror_folder)
    return session


def picture(text):
    """A text board, with single spaces, to compare with `Table.board`."""
    return [" ".join(line.split()) for line in dedent(text).strip().splitlines()]


DMHOST = [sys.executable, "-m", "host"]


def spawn(*arguments, text=None, **options):
    """Run the command as a process of its own."""
    command = [*DMHOST, *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=120, **options)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def random_table(game, seed, most=60):
    """A match of seeded random play, with some slips and time-outs."""
    table = Table(game, seed=str(seed))
    for line in islice(random_lines(table, Random(seed)), most):
        table.enter(line)
    return table


def continued(timeline):
    table = Table.__new__(Table)
    table.timeline = timeline
    return table


def everything_seen(game):
    """All that any viewer could be shown of a position."""
    views = [
        (game.scene(view), game.observe(view).scores, dict(game.observe(view).cells), game.observe(view).hands)
        for view in View
    ]
    return views, dict(game.waiting()), game.outcome


ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "matches" / "fixtures"
DOCS = ROOT / "docs"


def code_in(page):
    """The Python block of a page of the manual."""
    return (DOCS / page).read_text(encoding="utf-8").partition("```python\n")[2].partition("```")[0]
