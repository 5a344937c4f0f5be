"""The live console: paste, Enter, posted."""

from __future__ import annotations

import gc
from dataclasses import replace
from functools import partial
from textwrap import indent

from prompt_toolkit import PromptSession

from host import screen
from host.console import prompt
from host.console.clipboard import Clipboard
from host.console.copying import copy
from host.console.piped import uninterrupted
from host.console.reports import report
from host.console.status_bar import STYLE, StatusBar
from host.outbox.queue import MOST_LISTED, item_name
from host.posts import pictures
from host.session.session import Session
from render.terminal import show
from rules.seats import View, named

KEYS = "At the prompt, Enter copies the outbox's next item, and Tab switches the name."


def run_console(session: Session) -> None:
    clipboard = Clipboard(outlives_process=False)
    session.couriers["/copy"] = partial(copy, clipboard)
    _show_where_it_stands(session)
    bar = StatusBar(session)
    keyboard: PromptSession[str] = PromptSession(
        "> ",
        completer=prompt.Commands(session.timeline),
        key_bindings=prompt.keys(session.timeline, lambda: keyboard.default_buffer.text),
        bottom_toolbar=lambda: bar.text(keyboard.app.output.bell),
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
            bar.refresh()
            line = keyboard.prompt(default=prompt.prefilled(session.timeline))
            interrupted = False
            with uninterrupted():
                if enter(session, line, clipboard.missing):
                    break
        except EOFError:
            break
        except KeyboardInterrupt:
            if interrupted:
                break
            interrupted = True
            screen.say("To leave, press Ctrl-C again or type /quit.", "dim")
    screen.say(f"Everything is saved, in {session.match.folder}", "dim")


def enter(session: Session, line: str, names_pictures: bool = False) -> bool:
    """Answer a line from the prompt. True if the host has asked to leave."""
    answer = session.answer(prompt.as_entered(line, session.timeline.details.names).strip() or "/copy")
    if answer.entry is not None and View.PUBLIC in pictures.viewers_of(session.timeline, answer.entry):
        _show_board(session)
    if answer.other_sender:
        answer.remarks.insert(1, "If it is theirs, recall it with Up, and switch the name with Tab.")
    if line.strip().lower() == "/help":
        answer.remarks.append(KEYS)
    report(session, answer, False, names_pictures)
    return answer.quits


def _show_board(session: Session) -> None:
    frame = pictures.bare_frame(session.timeline, session.timeline.now.position, View.PUBLIC)
    # The post that follows says what the caption would.
    screen.display(show(replace(frame, scene=replace(frame.scene, caption=""))))
    screen.say()


def _show_where_it_stands(session: Session) -> None:
    timeline, outbox = session.timeline, session.outbox
    screen.say(f"Match {session.match.id}, at entry {len(timeline.entries) - 1}.\n", "bold")
    _show_board(session)
    for number, item in enumerate(outbox.state.outbox(MOST_LISTED), 1):
        done = " (already copied or sent)" if item.done else ""
        head = named(f"{number} {item_name(item)}{done}", timeline.details.names)
        screen.say(head, "bold magenta" if item.audience.seat else "bold")
        content = item.content if item.kind == "text" else str(outbox.path(item))
        screen.say(indent(content, "  "), "dim" if item.done else "")
    if len(timeline.entries) == 1 and not outbox.stamp:
        screen.say(f"\nFor the whole rules as posts, with pictures: dmhost rules {session.match.id} -o posts", "cyan")
    screen.say("\nPaste a player's message and press Enter. Enter alone copies the next thing to post.", "cyan")
    screen.say("Tab switches the name, Up recalls a line, and /help has the rest.", "cyan")
    if outbox.draws:
        # Loading fonts and sprites now keeps the first turn as quick as the others.
        pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC))
