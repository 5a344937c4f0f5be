"""The live console: paste, Enter, posted."""

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from textwrap import indent

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from host import pictures, prompting, screen
from host.desk import Desk
from host.outbox import MOST_LISTED, described
from host.piped import uninterrupted
from host.reporting import report
from render.terminal import show
from rules.events import Refusal
from rules.referee import verdict
from rules.seats import View, named

STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse bg:ansiblue ansiwhite",
        "bottom-toolbar late": "bg:ansired bold",
        "bottom-toolbar private": "bg:ansiyellow ansiblack bold",
    }
)


def run_console(desk: Desk) -> None:
    _show_where_it_stands(desk)
    status = _Status(desk)
    session: PromptSession[str] = PromptSession(
        "> ",
        completer=prompting.Commands(desk.timeline),
        key_bindings=prompting.keys(desk.timeline, lambda: session.default_buffer.text),
        bottom_toolbar=lambda: status.toolbar(session.app.output.bell),
        refresh_interval=0.25,
        reserve_space_for_menu=4,
        style=STYLE,
    )
    # The imports are done, so from here the collector need look only at what is new, and can do so often.
    gc.freeze()
    gc.set_threshold(2000, 10, 10)
    interrupted = False
    while True:
        try:
            status.refresh()
            line = session.prompt(default=prompting.prefilled(desk.timeline))
            interrupted = False
            with uninterrupted():
                if enter(desk, line):
                    break
        except EOFError:
            break
        except KeyboardInterrupt:
            if interrupted:
                break
            interrupted = True
            screen.say("To leave, press Ctrl-C again or type /quit.", "dim")
    screen.say(f"Everything is saved, in {desk.match.folder}", "dim")


def enter(desk: Desk, line: str) -> bool:
    """Answer a line from the prompt. True if the host has asked to leave."""
    answer = desk.answer(prompting.as_entered(line, desk.timeline.details.names).strip() or "/copy")
    if answer.entry is not None and View.PUBLIC in pictures.viewers_of(desk.timeline, answer.entry):
        _show_board(desk)
    report(desk, answer, as_json=False)
    return answer.quits


def _show_board(desk: Desk) -> None:
    frame = pictures.bare_frame(desk.timeline, desk.timeline.now.position, View.PUBLIC)
    # The post that follows says what the caption would.
    screen.display(show(replace(frame, scene=replace(frame.scene, caption=""))))
    screen.say()


def _show_where_it_stands(desk: Desk) -> None:
    timeline, outbox = desk.timeline, desk.outbox
    screen.say(f"Match {desk.match.id}, at entry {len(timeline.entries) - 1}.\n", "bold")
    _show_board(desk)
    for number, item in enumerate(outbox.state.outbox(MOST_LISTED), 1):
        done = " (already copied or sent)" if item.done else ""
        head = named(f"{number} {described(item)}{done}", timeline.details.names)
        screen.say(head, "bold magenta" if item.audience.seat else "bold")
        content = item.content if item.kind == "text" else str(outbox.path(item))
        screen.say(indent(content, "  "), "dim" if item.done else "")
    if len(timeline.entries) == 1 and not outbox.stamp:
        screen.say(f"\nFor the whole rules as posts, with pictures: dmhost rules {desk.match.id} -o posts", "cyan")
    screen.say("\nPaste a player's message and press Enter. Enter alone copies the next thing to post.", "cyan")
    screen.say("Tab switches the name, Up recalls a line, and /help has the rest.", "cyan")
    if outbox.draws:
        # Loading fonts and sprites now keeps the first turn as quick as the others.
        pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC))


class _Status:
    """The lines that are always in sight. They are redrawn several times a second, so they read nothing."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.clock, self.waiting = desk.outbox.clock(), desk.outbox.waiting()
        self.phase = self._phase()

    def refresh(self) -> None:
        # The line's own answer has told the host of any storage fault.
        with suppress(Refusal):
            self.clock, self.waiting = self.desk.outbox.clock(), self.desk.outbox.waiting()
        self.phase = self._phase()

    def toolbar(self, ring: Callable[[], None]) -> StyleAndTextTuples:
        if self._phase() != self.phase:
            self.phase = self._phase()
            ring()
        game, names = self.desk.timeline.now.game, self.desk.timeline.details.names
        margin = "\n" + " " * (len(self.clock.reading()) + 2) + "│ "
        awaited = margin.join(f"{seat} to {prompt.text}" for seat, prompt in game.waiting().items())
        style = "class:late" if self.clock.run_out else ""
        clock = [(style, f" {self.clock.reading()} "), ("", "│")] if awaited else []
        due = [item for item in self.waiting if not (item.held and self.clock.withholds_board)]
        if due:
            more = f", then {len(due) - 1} more" if len(due) > 1 else ""
            upcoming = ("class:private" if due[0].audience.seat else "", f" Enter copies: {described(due[0])}{more} ")
        else:
            upcoming = ("", " The board is held until the bell." if self.waiting else " Nothing to post. /help")
        parts = [*clock, ("bold", f" {verdict(game.outcome) if game.outcome else awaited}\n"), upcoming]
        return [(style, named(text, names)) for style, text in parts]

    def _phase(self) -> tuple[bool, ...]:
        return self.clock.withholds_board, self.clock.elapsed() < 0, self.clock.run_out
