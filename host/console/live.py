"""The live console: paste, Enter, posted."""

from __future__ import annotations

import gc
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import indent

from prompt_toolkit import PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_input
from prompt_toolkit.patch_stdout import patch_stdout

from host import screen
from host.console import prompt, wizard
from host.console.bursts import BurstsAsPastes
from host.console.clipboard import Clipboard
from host.console.copying import copy
from host.console.piped import uninterrupted
from host.console.reports import report
from host.console.status_bar import STYLE, StatusBar
from host.outbox.queue import MOST_LISTED, item_name
from host.posts import pictures
from host.session.answer import Answer, Remark
from host.session.session import Session
from host.session.worker import SessionWorker
from host.setups.looks import look_of
from matches.replay.timeline import Timeline
from render.output.terminal import frame_text
from rules.events import Refusal
from rules.seats import Seat, View, named

KEYS = (
    "Enter copies the outbox's next item, and Ctrl-T the text that a picture carries. "
    "Tab switches the name, and Ctrl-Y does what the green bar says."
)


class LiveConsole:
    """With a bot, the `on_` methods run on the session's thread, and print above the half-typed line."""

    def __init__(self) -> None:
        self.clipboard, self.typing = Clipboard(outlives_process=False), prompt.Typing()
        self.bar = StatusBar(self.typing)
        self.keyboard: PromptSession[str] | None = None

    def on_answer(self, session: Session, answer: Answer) -> None:
        self.bar.question = answer.offer
        show_answer(session, answer, self.clipboard.missing)

    def on_news(self, session: Session, text: str, offer: str | None = None) -> None:
        self.bar.question = offer or self.bar.question
        screen.say(named(text, session.timeline.details.names), "yellow")

    def on_change(self, session: Session) -> None:
        self.bar.refresh(session)
        if self.keyboard and (loop := self.keyboard.app.loop):
            loop.call_soon_threadsafe(self._fill_in_name, session.timeline)

    def run(self, worker: SessionWorker) -> None:
        timeline, folder = worker.wait_for(self._open)
        has_bot = worker.wait_for(lambda session: session.bot is not None)
        keyboard: PromptSession[str] = PromptSession(
            "> ",
            completer=prompt.Commands(timeline),
            key_bindings=prompt.keys(timeline, lambda: keyboard.default_buffer.text, self.typing),
            bottom_toolbar=lambda: self.bar.text(keyboard.app.output.bell),
            refresh_interval=0.25,
            reserve_space_for_menu=4,
            style=STYLE,
            input=BurstsAsPastes(create_input()),
        )
        self.keyboard = keyboard
        # The imports are done, so from here the collector need look only at what is new, and can do so often.
        gc.freeze()
        gc.set_threshold(2000, 10, 10)
        interrupted = False
        while True:
            try:
                worker.wait_for(self.bar.refresh)
                with patch_stdout(raw=True) if has_bot else nullcontext():
                    line = keyboard.prompt(default=self.typing.begin(prompt.prefilled(timeline)))
                interrupted = False
                if self._enter(worker, line).quits:
                    break
            except EOFError:
                break
            except KeyboardInterrupt:
                if interrupted:
                    break
                interrupted = True
                screen.say("To leave, press Ctrl-C again or type /quit.", "dim")
        screen.say(f"Everything is saved, in {folder}", "dim")

    def _open(self, session: Session) -> tuple[Timeline, Path]:
        session.delivery_commands["/copy"] = partial(copy, self.clipboard)
        session.copy_by_hand()
        _show_where_it_stands(session)
        return session.timeline, session.match.folder

    def _enter(self, worker: SessionWorker, line: str) -> Answer:
        typing = self.typing

        def work(session: Session) -> Answer:
            return session.take(typing.taken) if typing.taken else answer_to(session, line, typing.name_was_typed)

        with uninterrupted():
            answer = worker.answer(work, self.on_answer)
        if stranger := answer.stranger:
            _learn_who(worker, stranger)
            answer = worker.answer(work, self.on_answer)
        return answer

    def _fill_in_name(self, timeline: Timeline) -> None:
        """The bot has moved play on. Only a line that the host has not touched is changed."""
        buffer = self.keyboard.default_buffer if self.keyboard else None
        if buffer and buffer.text == self.typing.filled_in != (name := prompt.prefilled(timeline)):
            self.typing.filled_in = name
            buffer.document = Document(name)


def answer_to(session: Session, line: str, name_was_typed: bool = False) -> Answer:
    with suppress(Refusal):
        line = prompt.as_entered(line, session, name_was_typed)
    answer = session.answer(line.strip() or "/copy")
    if line.strip().lower() == "/help":
        answer.tell(KEYS)
    return answer


def show_answer(session: Session, answer: Answer, names_pictures: bool = False) -> None:
    if answer.stranger:
        return
    if answer.proposal or answer.offer:
        answer.tell("Ctrl-Y takes it." if answer.proposal else "Ctrl-Y puts that answer in the outbox.")
    if answer.other_sender:
        answer.remarks.insert(1, Remark("If it is theirs, recall it with Up, and switch the name with Tab."))
    if answer.entry is not None and View.PUBLIC in pictures.viewers_of(session.timeline, answer.entry):
        _show_board(session)
    report(session, answer, False, names_pictures)


def _learn_who(worker: SessionWorker, stranger: str) -> None:
    names = worker.wait_for(lambda session: session.timeline.details.names)
    options = {"dmo": names.dmo, "ec": names.ec, "neither": "someone else"}
    chosen = wizard.choose(f"This message is headed “{stranger}”. Who is that?", options)
    try:
        worker.wait_for(lambda session: session.remember(stranger, None if chosen == "neither" else Seat(chosen)))
    except Refusal as refusal:
        screen.warn(refusal.message)


def _show_board(session: Session) -> None:
    frame = pictures.bare_frame(session.timeline, session.timeline.now.position, View.PUBLIC)
    # The post that follows says what the caption would.
    screen.display(frame_text(replace(frame, scene=replace(frame.scene, caption=""))))
    screen.say()


def _show_where_it_stands(session: Session) -> None:
    timeline, outbox = session.timeline, session.outbox
    screen.say(f"Match {session.match.id}, at entry {len(timeline.entries) - 1}.\n", "bold")
    _show_board(session)
    for number, paste in enumerate(outbox.pastes(outbox.state.outbox(2 * MOST_LISTED))[:MOST_LISTED], 1):
        item = paste[0]
        done = " (already copied or sent)" if item.done else ""
        head = named(f"{number} {item_name(item)}{done}", timeline.details.names)
        screen.say(head, "bold magenta" if item.audience.seat else "bold")
        content = outbox.text_of(paste) or str(outbox.path(item))
        screen.say(indent(content, "  "), "dim" if item.done else "")
    if len(timeline.entries) == 1 and not outbox.stamp:
        screen.say("\nTo put the whole rules in the outbox, with pictures: /post rules", "cyan")
    screen.say("\nPaste a player's message and press Enter. Enter alone copies the next thing to post.", "cyan")
    screen.say(
        "Ctrl-T copies a picture's text, Tab switches the name, Up recalls a line, and /help has the rest.", "cyan"
    )
    if outbox.draws:
        # Loading fonts and sprites now keeps the first turn as quick as the others.
        pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC), look_of(session.match))
