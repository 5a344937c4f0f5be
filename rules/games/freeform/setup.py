"""The host's own title, rules, board and order of play."""

from __future__ import annotations

import re
from typing import Any, Literal

from pydantic import field_validator

from rules.cells import LARGEST_SIDE, Cell, Grid, read_map, tidy_map
from rules.seats import DMO, Seat
from rules.setup import NEW_CLOCK, Setup, option

TITLE = "Freeform"
RULES = "The host announces the rules."
NO_BOARD = "none"
LONGEST_TITLE = 80
LONGEST_RULES = 20_000
A_WEEK = 7 * 24 * 3600
HURRIED_SECONDS = 10

_SIZE = re.compile(r"([0-9]{1,9}) *(?:[x×*]|by) *([0-9]{1,9})")
# Without a | after the key, YAML joins a map's rows with spaces.
_JOINED_ROWS = re.compile(r"[.#]{2,}(?: [.#]{2,})+")


class FreeformSetup(Setup):
    title: str = option(TITLE, "The name of your game.")
    rules: str = option(RULES, "Your rules, for the rules post. For several lines, write | and indent them below it.")
    board: str = option(
        NO_BOARD,
        "none; a size in columns by rows, such as 6x6; or, after a |, a map of . for a cell and # for none. "
        "At most 26x26.",
        marks={".": "cell", "#": "none"},
    )
    turns: Literal["alternate", "simultaneous"] = option(
        "alternate", "alternate: each text is public at once. simultaneous: both are sealed, and then shown together."
    )
    first: Seat = option(DMO, "Who has the first turn, when turns alternate: dmo or ec.")
    turn_seconds: int | None = option(
        None, "Seconds on the clock for a turn. By default, no clock.", announce=NEW_CLOCK, ge=1, le=A_WEEK
    )

    @property
    def grid(self) -> Grid | None:
        if self.board == NO_BOARD:
            return None
        size = _SIZE.fullmatch(self.board)
        return Grid(int(size[1]), int(size[2])) if size else Grid.around(read_map(self.board))

    @property
    def removed(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, mark in read_map(self.board).items() if mark == "#")

    def doubts(self) -> list[str]:
        doubts = []
        if self.rules == RULES:
            doubts.append("rules: there are none, so the rules post cannot tell the players how to play.")
        if self.turns == "simultaneous" and self.first is not DMO:
            doubts.append("first: it does nothing, since turns are simultaneous.")
        if self.turn_seconds and self.turn_seconds < HURRIED_SECONDS:
            doubts.append(f"turn_seconds: {self.turn_seconds} is very short. It counts seconds, not minutes.")
        return doubts

    @field_validator("title")
    @classmethod
    def _one_short_line(cls, title: str) -> str:
        title = " ".join(title.split())
        if len(title) > LONGEST_TITLE:
            raise ValueError(f"it has at most {LONGEST_TITLE} characters, not {len(title)}")
        return title or TITLE

    @field_validator("rules", mode="before")
    @classmethod
    def _text(cls, rules: Any) -> str:
        if isinstance(rules, list) and all(isinstance(rule, str) for rule in rules):
            rules = "\n".join(rules)
        if not isinstance(rules, str):
            raise ValueError("it must be text. Write | after the colon, and indent your rules on the lines below")
        if len(rules) > LONGEST_RULES:
            raise ValueError(f"it has at most {LONGEST_RULES:,} characters, not {len(rules):,}")
        return rules.strip() or RULES

    @field_validator("board", mode="before")
    @classmethod
    def _size_or_map(cls, board: Any) -> str:
        text = board.strip().lower() if isinstance(board, str) else NO_BOARD if board is False else "?"
        if text in (NO_BOARD, "no", ""):
            return NO_BOARD
        if size := _SIZE.fullmatch(text):
            if not all(1 <= int(side) <= LARGEST_SIDE for side in size.groups()):
                raise ValueError(f"a board has 1 to {LARGEST_SIDE} columns and rows, not {text}")
            return f"{int(size[1])}x{int(size[2])}"
        if not set(text) & set(".#…"):
            raise ValueError("it must be none, a size such as 6x6, or a map of . and #")
        tidy = tidy_map(text.replace(" ", "\n") if _JOINED_ROWS.fullmatch(text) else text, ".#")
        if "." not in tidy:
            raise ValueError("the map has no cell: . is a cell, and # is none")
        return tidy

    @field_validator("turn_seconds", mode="before")
    @classmethod
    def _no_clock(cls, seconds: Any) -> Any:
        if seconds is True:
            raise ValueError("it must be a number of seconds, or none")
        return None if seconds is False or (isinstance(seconds, str) and seconds.lower() == "none") else seconds
