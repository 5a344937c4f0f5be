"""One text or picture to be posted. The outbox stores them, and a correction's notice is built from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.seats import View

NO_ENTRY = -1
"""For an item, such as an explanation, that is no entry's own post."""

Fate = Literal["waiting", "delivered", "skipped", "withdrawn"]
About = Literal["entry", "explanation", "announcement", "rules", "clock"]
Telling = tuple[int, Sequence[str]]
"""The entry of a line, and what a post says of it. A line that is taken back has no sentences."""


class OutboxItem(NamedTuple):
    entry: int
    audience: View
    kind: Literal["text", "picture"]
    content: str
    """The text, or the picture's path within the match's folder."""
    held: bool = False
    """Whether it is a board that waits for the end of the preparation time."""
    tells: Sequence[Telling] | None = None
    """For the text of a correction, the lines that it speaks of. Any other text speaks of its own entry."""
    passing: bool = False
    """Whether it is true only until play moves on, as a refusal is."""
    about: About = "entry"
    fate: Fate = "waiting"
    id: int = 0

    @property
    def done(self) -> bool:
        return self.fate != "waiting"
