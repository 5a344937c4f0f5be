"""What one run of a script keeps between its calls, and its one way out of the sandbox."""

from __future__ import annotations

import json
from typing import Any

MOST_POSTS = 200
LONGEST_POST = 4000


class Run:
    def __init__(self) -> None:
        self.pause: Any = None
        """dmhost's own function. It takes a report, and gives the reply once there is one."""
        self.seed = ""
        self.swaps: dict[int, tuple[float, float]] = {}
        """For the search for leaks: two places, as shares of its length, to swap in the draw with that number."""
        self.settings: dict[str, Any] = {}
        self.line = 0
        """The script's line that is running, or that last was."""
        self.happened: list[Any] = []
        """The posts and draws since the last report."""
        self.posts = 0
        self.draws = 0
        self.clock: tuple[int | None, int] | None = None
        """What `clock` has set since the last report."""
        self.is_judging = False
        """Whether this is a copy, on which `check` and `secret` run, and which is then thrown away."""
        self.declarations: list[Any] | None = None
        """The settings and examples so far, in a run that only gathers those."""
        self.attribute_names: list[str] = []
        """Those that `setattr` has been given."""


RUN = Run()


def send(message: Any) -> Any:
    return RUN.pause(json.dumps(message))


def log_post(kind: str, audience: str, text: str, table: Any = None) -> None:
    if RUN.posts >= MOST_POSTS:
        raise ValueError(f"A script may post at most {MOST_POSTS} times between two questions")
    RUN.posts += 1
    RUN.happened.append((kind, RUN.line, audience, limited(text, LONGEST_POST, "A post"), table))


def limited(text: str, longest: int, what: str) -> str:
    if len(text) > longest:
        raise ValueError(f"{what} is at most {longest} characters long, and this one has {len(text)}")
    return text


def quoted(value: Any) -> str:
    """A value, as an error names it."""
    text = repr(value)
    return text if len(text) <= 60 else text[:60] + "..."


def is_function(value: Any) -> bool:
    kinds = ("function", "builtin_function_or_method", "partial", "type")
    return type(value).__name__ in kinds or hasattr(value, "__call__")  # noqa: B004


def is_whole(value: Any) -> bool:
    return type(value) is int


def at_line(line: int, function: Any) -> Any:
    """The function, called so that what it posts or asks is known to come from that line."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        RUN.line = line
        return function(*arguments, **keywords)

    return call


def mark_line(line: int) -> None:
    RUN.line = line
