"""How a console reaches its session: directly, or alongside a bot that uses it too."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from host.session.answer import Answer
from host.session.session import Session

T = TypeVar("T")


class Driver:
    has_bot = False

    def __init__(self, session: Session) -> None:
        self._session = session

    def wait_for(self, work: Callable[[Session], T]) -> T:
        return work(self._session)

    def answer(self, work: Callable[[Session], Answer], report: Callable[[Session, Answer], None]) -> Answer:
        """Do a line of the host's, and report on it before anything else happens to the match."""
        answer = work(self._session)
        report(self._session, answer)
        return answer
