"""The one way in which a console, the desk and the bot reach a session: on a thread of its own."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar

from host.session.answer import Answer
from host.session.session import Session

T = TypeVar("T")


class SessionWorker:
    """One thread owns the archive's connection, and does each piece of work whole and in the order given."""

    def __init__(self, opened: AbstractContextManager[Session]) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="session")
        self._stack = ExitStack()
        try:
            self._session = self._thread.submit(self._stack.enter_context, opened).result()
        except BaseException:
            self._thread.shutdown()
            raise

    def __enter__(self) -> SessionWorker:
        return self

    def __exit__(self, *failure: object) -> None:
        self._thread.submit(self._stack.close).result()
        self._thread.shutdown()

    async def do(self, work: Callable[[Session], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._run, work))

    def wait_for(self, work: Callable[[Session], T]) -> T:
        return self._thread.submit(self._run, work).result()

    def soon(self, work: Callable[[Session], object]) -> None:
        self._thread.submit(self._run, work)

    def _run(self, work: Callable[[Session], T]) -> T:
        try:
            return work(self._session)
        finally:
            # A post by the bot or a drag at the desk is no line. If the mirror fails, the next entry says so.
            self._session.update_mirror()

    def answer(self, work: Callable[[Session], Answer], report: Callable[[Session, Answer], None]) -> Answer:
        """Do a line of the host's, and report on it before anything else happens to the match.

        If the line only asks the bot to post, the report waits for that, and the session is free meanwhile.
        """

        def answer_and_report(session: Session) -> tuple[Answer, Callable[[], None] | None]:
            answer = work(session)
            wait_for_posts = session.bot.after_line(session.outbox, answer) if session.bot else None
            if not wait_for_posts:
                report(session, answer)
            return answer, wait_for_posts

        answer, wait_for_posts = self.wait_for(answer_and_report)
        if wait_for_posts:
            wait_for_posts()
            self.wait_for(lambda session: report(session, answer))
        return answer
