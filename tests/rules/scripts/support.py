"""Small scripts, played in memory."""

from textwrap import dedent

import pytest

from host.session.answer import position_json
from rules.script_id import ScriptId
from rules.scripts.faults import ScriptFault
from rules.seats import View
from tests.support import Table

STOP = '\nask(dmo, "stop", "stop")\nwin(None)\n'


def script(text, name="test"):
    return ScriptId(name, dedent(text).lstrip("\n"))


class Scripted(Table):
    """A last question is added, so that a script that has no end of its own can be looked at."""

    def __init__(self, text, setup=None, seed="test"):
        super().__init__(script(dedent(text) + STOP), setup, seed)

    def json(self, view=View.HOST):
        return position_json("m", self.timeline, view)

    def heard(self, view=View.PUBLIC):
        return [self.named(event.text) for event in self.latest(view)]

    @property
    def prompts(self):
        return {self.named(str(seat)): prompt for seat, prompt in self.game.waiting().items()}


def value_of(expression, before=""):
    """As the sandbox writes it."""
    return Scripted(f"{dedent(before)}\nnote(repr({expression}))").heard(View.HOST)[-1]


def given(options, typed, before=""):
    """What the script gets for this message."""
    table = Scripted(f"{before}\nnote(repr(ask(dmo, 'move', {options})))").play(f"Ana: {typed}")
    return table.heard(View.HOST)[-1]


def fault_in(text, *lines):
    with pytest.raises(ScriptFault) as caught:
        Scripted(text).play(*lines)
    return caught.value
