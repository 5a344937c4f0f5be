"""Painting an export's pictures on every core."""

from __future__ import annotations

import os
import pickle
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from multiprocessing import get_context
from typing import Self

from render.output.tiles import TiledPicture, tile_frames
from render.theme.look import Look
from rules.frame import Frame

RUN = 100
"""How many pictures share their tiles. More would make a page smaller, and slower to show a late turn."""
FEWEST_TO_SHARE = 150
"""With fewer entries than this, starting other processes costs more than it saves."""
MOST_PAINTERS = 6


class Painters:
    def __init__(self, entries: int) -> None:
        self._count = min(os.cpu_count() or 1, MOST_PAINTERS) if entries >= FEWEST_TO_SHARE else 1
        self._pool = None
        if self._count > 1:
            with suppress(OSError, NotImplementedError):
                self._pool = ProcessPoolExecutor(self._count, get_context("spawn"), _begin_painter)
                # Each process starts with its first task, and can do so while the match is replayed.
                for _ in range(self._count):
                    self._pool.submit(int)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def paint(self, look: Look, frames: Iterable[Frame]) -> Iterator[TiledPicture]:
        """The pictures in order. Only a few runs are painted ahead, so that a long match takes no more memory."""
        waiting: deque[tuple[list[Frame], Future[list[TiledPicture]] | None]] = deque()
        rest, sent_look = iter(frames), pickle.dumps(look) if self._pool else b""
        while run := list(islice(rest, RUN)):
            waiting.append((run, self._submit(sent_look, run)))
            if len(waiting) > self._count:
                yield from _finished(look, *waiting.popleft())
        for each in waiting:
            yield from _finished(look, *each)

    def _submit(self, look: bytes, run: list[Frame]) -> Future[list[TiledPicture]] | None:
        with suppress(OSError, RuntimeError):
            return self._pool.submit(_painted, look, run) if self._pool else None
        return None


def _finished(look: Look, run: list[Frame], shared: Future[list[TiledPicture]] | None) -> list[TiledPicture]:
    """A run's pictures. If its process failed, as it does for a plug-in's own class, they are painted here."""
    return shared.result() if shared and not shared.exception() else tile_frames(look, run)


def _begin_painter() -> None:
    # Ctrl-C is for the export itself to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _painted(look: bytes, run: list[Frame]) -> list[TiledPicture]:
    return tile_frames(_same_look(look), run)


@lru_cache(maxsize=1)
def _same_look(pickled: bytes) -> Look:
    """The same Look object for every run, since sprites are cached by the object."""
    look: Look = pickle.loads(pickled)
    return look
