"""A session on a thread of its own, for front ends that must never block."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar

from host.session.answer import Answer
from host.session.driver import Driver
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
        return await asyncio.wrap_future(self._thread.submit(work, self._session))

    def soon(self, work: Callable[[Session], object]) -> None:
        self._thread.submit(work, self._session)

    def wait_for(self, work: Callable[[Session], T]) -> T:
        return self._thread.submit(work, self._session).result()


class WorkerDriver(Driver):
    def __init__(self, worker: SessionWorker) -> None:
        self._worker = worker

    def wait_for(self, work: Callable[[Session], T]) -> T:
        return self._worker.wait_for(work)

    def answer(self, work: Callable[[Session], Answer], report: Callable[[Session, Answer], None]) -> Answer:
        return self.wait_for(lambda session: Driver(session).answer(work, report))
