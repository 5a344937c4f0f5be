"""What the sandbox sends at each pause. A script could tamper with it, so it is checked like any other input."""

from __future__ import annotations

import re
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field, TypeAdapter

from rules.scripts.faults import printable
from rules.seats import Seat, View
from rules.table.layout import MOST_BOARDS, MOST_CARDS, SeenBy

_PLACEHOLDER_IN_ANY_CASE = re.compile("‹(?:dmo|ec)›", re.IGNORECASE)


def clean_text(text: str) -> str:
    """Without control characters, and with a player still a player after `upper()` or `title()`."""
    text = text if text.isprintable() else printable(text)
    return _PLACEHOLDER_IN_ANY_CASE.sub(lambda found: found[0].lower(), text) if "‹" in text else text


def one_line(text: str) -> str:
    return " ".join(clean_text(text).split())


Text = Annotated[str, Field(max_length=4000), AfterValidator(clean_text)]
Label = Annotated[str, Field(max_length=1000), AfterValidator(one_line)]
CellName = Annotated[str, Field(pattern="^[A-Z][1-9][0-9]?$")]
Side = Annotated[int, Field(ge=1, le=26)]
Seconds = Annotated[int, Field(ge=0, le=10**7)]
Number = Annotated[int, Field(gt=-(10**15), lt=10**15)] | Annotated[float, Field(gt=-1e15, lt=1e15)]
Colour = Literal[
    "", "red", "green", "blue", "gold", "orange", "purple", "pink", "white", "grey", "black", "yellow", "cyan", "brown"
]  # fmt: skip
Shape = Literal["", "disc", "square", "diamond", "triangle", "hexagon", "star", "cross"]
Holder = Literal["dmo", "ec", ""]
"""A seat; or for the table or the host, nothing."""


class ShownValue(NamedTuple):
    holder: Holder
    name: Annotated[str, Field(pattern=r"^[\w ]{1,40}$")]
    seen_by: SeenBy
    value: bool | Number | Label | Annotated[tuple[Label, ...], Field(max_length=MOST_CARDS)]


class PieceLooks(NamedTuple):
    owner: Seat | None
    name: Label
    colour: Colour
    shape: Shape
    note: Label
    hidden: bool
    unseen: bool


class BoardHeading(NamedTuple):
    columns: Side
    rows: Side
    has_hexes: bool
    missing: tuple[CellName, ...]
    title: Label
    seen_by: View


class BoardChange(NamedTuple):
    """The heading and the paint are None if they are as they were."""

    number: int
    heading: BoardHeading | None
    pieces: dict[CellName, PieceLooks | None]
    paint: dict[CellName, tuple[Colour, Label]] | None


class TableChange(NamedTuple):
    values: tuple[ShownValue, ...]
    boards: Annotated[tuple[BoardChange, ...], Field(max_length=MOST_BOARDS)]


class Happening(NamedTuple):
    kind: Literal["post", "stage", "picture", "board", "draw"]
    line: int
    to: View
    text: Text
    table: TableChange | None


class Asking(NamedTuple):
    kind: Literal["ask", "ask_both", "race", "ask_host"]
    prompt: Label
    options: dict[Holder, str]
    """As JSON, for each who is asked."""
    seconds: dict[Seat, Seconds]
    secrecy: Literal["never", "always", "by move"]
    has_check: bool
    is_silent: bool
    has_missed: bool
    same_clock: bool
    is_timed: bool

    @property
    def judges_each_move(self) -> bool:
        """Whether it has a `check` or `secret` function. Those run on a copy of the script, which is slow to make."""
        return self.has_check or self.secrecy == "by move"


class Report(NamedTuple):
    line: int
    table: TableChange
    happened: tuple[Happening, ...]
    clock: tuple[Seconds | None, Seconds] | None
    """The seconds and the bank, if `clock` has been called."""
    asking: Asking | None
    ending: tuple[Seat | None, Label] | None


class Judgement(NamedTuple):
    refusal: Label
    is_secret: bool


@cache
def report_schema() -> TypeAdapter[Report]:
    return TypeAdapter(Report)


@cache
def judgements_schema() -> TypeAdapter[list[Judgement]]:
    return TypeAdapter(list[Judgement])


@cache
def attributes_schema() -> TypeAdapter[list[tuple[Holder, Label, Text]]]:
    return TypeAdapter(list[tuple[Holder, Label, Text]])
