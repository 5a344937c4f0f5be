"""A match's story in the terminal: all at once, or a step at a time."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import indent

import typer

from host import pictures, screen
from matches.story import Turn
from matches.timeline import Timeline
from rules.seats import View

_BACK = ("\x1b[D", "\x1bOD", "\x1b[A", "\xe0K", "\x00K", "\xe0H", "p", "b", "h", "\x7f", "\x08")
_FIRST = ("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "g")
_LAST = ("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "G")
_LEAVE = ("q", "Q", "\x1b")


def say_turn(turn: Turn, view: View) -> None:
    applies = {"taken back": not turn.stands, "corrected": turn.corrected, f"{turn.took}s": turn.took}
    marks = [mark for mark in applies if applies[mark]]
    number = f"{turn.number} · " if view.sees_both else ""
    screen.say(f"{number}{turn.label}" + (f" ({', '.join(marks)})" if marks else ""), "bold" if turn.stands else "dim")
    if turn.line:
        screen.say(indent(turn.line, "  > "), "dim")
    screen.say(indent("\n".join(event.text for event in turn.events), "  "), "" if turn.stands else "dim")


def step_through(timeline: Timeline, turns: Sequence[Turn], view: View) -> None:
    from render.terminal import show

    index = 0
    while True:
        screen.clear()
        position = next((turn.position for turn in reversed(turns[: index + 1]) if turn.position), None)
        if position and not timeline.text_only:
            screen.display(show(pictures.bare_frame(timeline, position, view)))
        screen.say()
        say_turn(turns[index], view)
        screen.say(
            f"\nStep {index + 1} of {len(turns)}.  Right or Enter: on.  Left: back.  Home, End.  q: leave.", "cyan"
        )
        try:
            key = typer.getchar()
        except EOFError:
            return
        if key in _LEAVE:
            return
        moved = 0 if key in _FIRST else len(turns) if key in _LAST else index + (-1 if key in _BACK else 1)
        index = max(0, min(len(turns) - 1, moved))
