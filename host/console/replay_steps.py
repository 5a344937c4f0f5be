"""A match's story in the terminal: all at once, or a step at a time."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from textwrap import indent

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window

from host import screen
from host.posts import pictures
from matches.replay.timeline import Timeline
from matches.views.story import StoryTurn
from rules.seats import View
from rules.timing import brief_duration

_STEPS: dict[str, float] = {
    **dict.fromkeys((Keys.Left, Keys.Up, Keys.Backspace, "p", "b", "h"), -1),
    **dict.fromkeys((Keys.Home, "g"), -inf),
    **dict.fromkeys((Keys.End, "G"), inf),
}
_LEAVE = (Keys.Escape, Keys.ControlC, Keys.ControlD, "q", "Q")


def say_turn(turn: StoryTurn, view: View) -> None:
    marks = [*turn.marks, *([brief_duration(turn.took)] if turn.took else [])]
    number = f"{turn.number} · " if view.sees_both else ""
    screen.say(f"{number}{turn.label}" + (f" ({', '.join(marks)})" if marks else ""), "bold" if turn.stands else "dim")
    if turn.line or turn.sent:
        screen.say(indent(turn.line or turn.sent, "  > "), "dim")
    screen.say(indent("\n".join(event.text for event in turn.events), "  "), "" if turn.stands else "dim")


def step_through(timeline: Timeline, turns: Sequence[StoryTurn], view: View) -> None:
    from render.output.terminal import frame_text

    index = 0
    while True:
        screen.clear()
        position = next((turn.position for turn in reversed(turns[: index + 1]) if turn.position), None)
        if position and not timeline.text_only:
            screen.display(frame_text(pictures.bare_frame(timeline, position, view)))
        screen.say()
        say_turn(turns[index], view)
        screen.say(
            f"\nStep {index + 1} of {len(turns)}.  Right or Enter: on.  Left: back.  Home, End.  q: leave.", "cyan"
        )
        if (key := _pressed()) in _LEAVE:
            return
        index = int(max(0, min(len(turns) - 1, index + _STEPS.get(key, 1))))


def _pressed() -> str:
    bindings = KeyBindings()
    for key in (Keys.Any, *_STEPS, *_LEAVE):
        bindings.add(key, eager=True)(lambda event: event.app.exit(result=event.key_sequence[0].key))
    waiting: Application[str] = Application(Layout(Window(height=0)), key_bindings=bindings)
    return waiting.run()
