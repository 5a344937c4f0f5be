"""A match that the desk has open: how its session is reached, and what the host was last told."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from threading import Lock
from typing import Any, TypeVar

from host.outbox.queue import HISTORY_IS_UNKNOWN
from host.session.answer import Answer
from host.session.session import Session
from host.session.worker import SessionWorker
from host.web import wording

T = TypeVar("T")

MOST_NOTICES = 4


class OpenMatch:
    """The `on_` methods run on the session's thread. The bot calls them too."""

    def __init__(self, worker: SessionWorker) -> None:
        self.worker = worker
        self.notices: deque[dict[str, Any]] = deque(maxlen=MOST_NOTICES)
        """The newest first."""
        self.question: str | None = None
        """The post that would answer a player's last question."""
        self.bot: ExitStack | None = None
        """Closing it stops the bot."""
        self.is_auto = False
        self.changing_bot = Lock()
        self._last_notice_id = 0

    def stop_bot(self) -> None:
        with self.changing_bot:
            if self.bot:
                self.bot.close()
            self.bot = None

    async def do(self, work: Callable[[Session], T]) -> T:
        return await self.worker.do(work)

    async def answer(self, work: Callable[[Session], Answer]) -> Answer:
        return await asyncio.to_thread(self.worker.answer, work, self.on_answer)

    def on_answer(self, session: Session, answer: Answer) -> None:
        if answer.stranger:
            return
        self.question = answer.offer
        # The hints and the clock have places of their own.
        remarks = [*answer.told("plain"), *answer.warnings]
        if answer.proposal or answer.is_chat:
            self.tell(
                session, "doubt", f"Probably {answer.proposal}" if answer.proposal else "Chat, and no move.", remarks
            )
        elif answer.refusal:
            self.tell(session, "refused", answer.refusal.message, remarks)
        elif answer.entry is not None:
            entered = wording.entered(session.timeline.entries[answer.entry], session.timeline.details.names)
            self.tell(session, "doubt" if answer.warnings else "done", f"Entry {answer.entry}. {entered}", remarks)
        elif remarks:
            self.tell(session, "plain", "", remarks)
        elif self.notices and self.notices[0]["tone"] == "refused":
            self.notices.popleft()

    def on_news(self, session: Session, text: str, offer: str | None = None) -> None:
        self.question = offer or self.question
        self.tell(session, "doubt", text, [])

    def catch_up(self, session: Session) -> None:
        """Say what a co-host or an import has brought."""
        self.tell_news(session, [*session.catch_up(), *session.read_mirror()])
        if session.outbox.is_history_unknown():
            offer = "Compare the last step's posts with the chat. To put them in the outbox: /post last"
            self.tell(session, "doubt", HISTORY_IS_UNKNOWN, [offer])

    def tell_news(self, session: Session, news: list[str]) -> None:
        if news:
            self.tell(session, "doubt", news[0], news[1:])

    def on_change(self, session: Session) -> None:
        """Each page watches the match for itself."""

    def tell(self, session: Session, tone: str, heading: str, remarks: list[str]) -> None:
        names, self._last_notice_id = session.timeline.details.names, self._last_notice_id + 1
        said = [found._asdict() for remark in remarks if (found := wording.remark_of(remark, names)).text]
        self.notices.appendleft(
            {"id": self._last_notice_id, "tone": tone, "heading": wording.for_page(heading, names), "remarks": said}
        )
