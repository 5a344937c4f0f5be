"""The console with its input from a pipe or a file: each line is answered before the next is read."""

from __future__ import annotations

import codecs
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader, TextIOWrapper
from typing import TYPE_CHECKING, cast

from host import screen
from host.console.reports import report
from host.session.answer import Answer
from host.session.session import Session
from matches.record.names import LONGEST_LINE
from rules.seats import named

if TYPE_CHECKING:
    from host.session.worker import SessionWorker


class PipedConsole:
    """For a program: answers go to standard output, and the bot's other news to standard error."""

    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json

    def on_answer(self, session: Session, answer: Answer) -> None:
        report(session, answer, self.as_json)

    def on_news(self, session: Session, text: str, offer: str | None = None) -> None:
        screen.warn(named(text, session.timeline.details.names) + (f" To answer it: {offer}" if offer else ""))

    def on_change(self, session: Session) -> None: ...

    def run(self, worker: SessionWorker) -> None:
        for line in input_lines():
            with uninterrupted():
                answer = worker.answer(partial(Session.answer, line=line), self.on_answer)
            if answer.quits:
                return


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the line has its answer, so that the host always knows whether it was taken."""
    pressed = []

    def remember(number: int, frame: object) -> None:
        pressed.append(number)
        if len(pressed) > 1:
            raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, remember)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt


def input_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    source = cast(BufferedReader, sys.stdin.buffer)
    is_wide = source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = TextIOWrapper(source, "utf-16" if is_wide else "utf-8-sig", "replace" if is_wide else "surrogateescape")
    while line := text.readline(LONGEST_LINE + 2):
        rest = line
        while len(rest) > LONGEST_LINE + 1 and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE + 2)
        yield as_typed(line.removesuffix("\n"))


def as_typed(text: str) -> str:
    """Bytes that were not UTF-8 came from an older Windows program."""
    try:
        raw = text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return text
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
