"""A process on every core, which can be stopped at any moment, and which ends if dmhost does."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from typing import Any, Self, TypeVar

from host.errors import as_refusal
from rules import catalogue
from rules.events import Refusal

T = TypeVar("T")
Task = Callable[[], Iterable[T]]
"""It must pickle, as a `partial` of a module's function does."""

LOOK_UP_SECONDS = 0.1
MOST_PROCESSES = 32
_DONE = "done"


class Stopped(Exception):
    """The caller has asked for no more."""


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, MOST_PROCESSES)


class Processes:
    """A process is started only when there is a task for it. With `most` at 0, tasks run in this one."""

    def __init__(self, game: str, most: int, should_stop: Callable[[], bool]) -> None:
        self._game, self._most, self._should_stop = game, most, should_stop
        self._started: dict[Any, Any] = {}
        """Each process, by the pipe to it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        for process in self._started.values():
            process.terminate()
        for pipe, process in self._started.items():
            process.join()
            pipe.close()

    def start(self, count: int) -> None:
        """Each takes a while to load, which it can do while this process is busy."""
        context = get_context("spawn")
        while len(self._started) < min(count, self._most):
            ours, theirs = context.Pipe()
            arguments = theirs, catalogue.sources(), self._game, len(self._started)
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._started[ours] = process

    def results(self, tasks: list[Task[T]]) -> Iterator[T]:
        """All that the tasks yield, as it comes. It may raise Stopped."""
        for result in self._shared(tasks) if self._most else (each for task in tasks for each in task()):
            yield result
            if self._should_stop():
                raise Stopped

    def _shared(self, tasks: list[Task[T]]) -> Iterator[T]:
        self.start(len(tasks))
        left, idle, busy = tasks[::-1], list(self._started), list[Any]()
        try:
            while left or busy:
                while left and idle:
                    busy.append(idle.pop())
                    busy[-1].send(left.pop())
                ready: list[Any] = wait(busy, LOOK_UP_SECONDS)
                if self._should_stop():
                    raise Stopped
                for pipe in ready:
                    kind, value = pipe.recv()
                    if kind == _DONE:
                        idle.append(busy.pop(busy.index(pipe)))
                    elif kind == "fault":
                        raise Refusal("fault", value)
                    else:
                        yield value
        except (EOFError, ConnectionError):
            # Ctrl-C also reaches a process that has not yet begun to ignore it.
            if self._should_stop():
                raise Stopped from None
            raise Refusal("fault", "One of the playtest's processes was ended from outside. Try again.") from None


def _serve(pipe: Connection, sources: list[catalogue.Source], game: str, number: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The host has been warned of any plug-in that does not load, and a sandbox complains when its process is stopped.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    if sys.platform == "linux":
        # A process and its sandbox take turns, which is far quicker on one core than across two.
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[number % len(cores)]})
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    for source in sources:
        catalogue.add_source(source)
    with suppress(Refusal):
        catalogue.game_class(game)
    with suppress(EOFError, ConnectionError):
        while task := pipe.recv():
            try:
                for result in task():
                    pipe.send(("result", result))
            except Exception as error:
                pipe.send(("fault", as_refusal(error).message))
            pipe.send((_DONE, None))
