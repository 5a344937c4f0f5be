"""The live console: paste, Enter, posted."""

from __future__ import annotations

import gc
from contextlib import suppress
from dataclasses import replace
from functools import partial
from textwrap import indent

from prompt_toolkit import PromptSession

from host import screen
from host.console import prompt, wizard
from host.console.clipboard import Clipboard
from host.console.copying import copy
from host.console.piped import uninterrupted
from host.console.reports import report
from host.console.status_bar import STYLE, StatusBar
from host.outbox.queue import MOST_LISTED, item_name
from host.posts import pictures
from host.session.answer import Answer
from host.session.session import Session
from render.terminal import show
from rules.events import Refusal
from rules.seats import Seat, View, named

KEYS = "At the prompt, Enter copies the outbox's next item, Tab switches the name, and Ctrl-Y takes a proposal."


def run_console(session: Session) -> None:
    clipboard = Clipboard(outlives_process=False)
    session.couriers["/copy"] = partial(copy, clipboard)
    _show_where_it_stands(session)
    typing = prompt.Typing()
    bar = StatusBar(session, typing)
    keyboard: PromptSession[str] = PromptSession(
        "> ",
        completer=prompt.Commands(session.timeline),
        key_bindings=prompt.keys(session.timeline, lambda: keyboard.default_buffer.text, typing),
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
            default, typing.draft, typing.name_was_typed = typing.draft or prompt.prefilled(session.timeline), "", False
            line = keyboard.prompt(default=default)
            interrupted = False
            with uninterrupted():
                answer = enter(session, line, typing.name_was_typed, clipboard.missing)
            if answer.stranger and _learn_who(session, answer.stranger):
                answer = enter(session, line, typing.name_was_typed, clipboard.missing)
            bar.question = answer.offer
            if answer.quits:
                break
        except EOFError:
            break
        except KeyboardInterrupt:
            if interrupted:
                break
            interrupted = True
            screen.say("To leave, press Ctrl-C again or type /quit.", "dim")
    screen.say(f"Everything is saved, in {session.match.folder}", "dim")


def enter(session: Session, line: str, name_was_typed: bool = False, names_pictures: bool = False) -> Answer:
    """Answer a line from the prompt."""
    with suppress(Refusal):
        line = prompt.as_entered(line, session, name_was_typed)
    answer = session.answer(line.strip() or "/copy")
    if answer.stranger:
        return answer
    if answer.proposal or answer.offer:
        answer.remarks.append("Ctrl-Y takes it." if answer.proposal else "Ctrl-Y puts that answer in the outbox.")
    if answer.entry is not None and View.PUBLIC in pictures.viewers_of(session.timeline, answer.entry):
        _show_board(session)
    if answer.other_sender:
        answer.remarks.insert(1, "If it is theirs, recall it with Up, and switch the name with Tab.")
    if line.strip().lower() == "/help":
        answer.remarks.append(KEYS)
    report(session, answer, False, names_pictures)
    return answer


def _learn_who(session: Session, stranger: str) -> bool:
    names = session.timeline.details.names
    options = {"dmo": names.dmo, "ec": names.ec, "neither": "someone else"}
    try:
        chosen = wizard.choose(f"This message is headed “{stranger}”. Who is that?", options)
        session.remember(stranger, None if chosen == "neither" else Seat(chosen))
    except Refusal as refusal:
        screen.warn(refusal.message)
        return False
    return True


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
        screen.say("\nTo put the whole rules in the outbox, with pictures: /post rules", "cyan")
    screen.say("\nPaste a player's message and press Enter. Enter alone copies the next thing to post.", "cyan")
    screen.say("Tab switches the name, Up recalls a line, and /help has the rest.", "cyan")
    if outbox.draws:
        # Loading fonts and sprites now keeps the first turn as quick as the others.
        pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC))
