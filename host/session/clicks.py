"""Putting a move together by clicks."""

from __future__ import annotations

from collections.abc import Sequence

from rules.game import AnyGame
from rules.seats import Seat


def after_click(game: AnyGame, seat: Seat | None, text: str, spots: Sequence[str]) -> str:
    """The move so far, after a click on one spot or a drag between two."""
    return " ".join([text.rstrip(), *spots]).lstrip()
