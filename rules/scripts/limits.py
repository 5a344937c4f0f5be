"""How much a script may use. The limits on posts, options and the table are in `language`, where they are met."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LARGEST_SCRIPT = 64 * 1024
MOST_MEMORY = 64 * 1024 * 1024
MOST_LETTERS_SHOWN = 30_000
"""About 2,000 playing cards."""
MOST_HELD = 200 * 1024 * 1024
"""What dmhost itself keeps of the large questions and tables of all its open matches. A replay may hold twice that."""
LIVE_SECONDS = 2
"""Between two questions."""
REPLAY_SECONDS = 10 * LIVE_SECONDS

_seconds = ContextVar("seconds", default=LIVE_SECONDS)


def seconds_allowed() -> int:
    return _seconds.get()


def held_allowed() -> int:
    return MOST_HELD if seconds_allowed() == LIVE_SECONDS else 2 * MOST_HELD


@contextmanager
def replaying() -> Iterator[None]:
    """Allow more time for lines that were once accepted, so that a slow machine opens what a fast one played."""
    token = _seconds.set(REPLAY_SECONDS)
    try:
        yield
    finally:
        _seconds.reset(token)
