"""The host's own game: its rules, boards, counters, piles, order of play and shortcuts."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal, Self

from pydantic import field_validator, model_validator

from rules.cells import LARGEST_SIDE, Grid, Hexes, read_map, tidy_map
from rules.events import Refusal
from rules.games.freeform.ask_reading import ask_in
from rules.games.freeform.asks import Ask, sees_source
from rules.games.freeform.commands import IN_A_LINE, IN_A_SETUP_OF_REVISION_1
from rules.games.freeform.stock_setup import CounterSetup, PileSetup
from rules.moves.spelling import word_set
from rules.moves.tokens import as_cell
from rules.seats import DMO, SEATS, Seat
from rules.setup import Setup, option, refuse_each, time_option
from rules.table.commands import Picture, Roll, Say, Shuffle, TableCommand, with_seats
from rules.table.layout import MOST_BOARDS, Layout, Place, Stock, TableBoard
from rules.table.reading.line import read_line
from rules.table.reading.words import seat_by_value, split_commands
from rules.wording import counted, duration

TITLE = "Freeform"
RULES = "The host announces the rules."
NO_BOARD = "none"
TIME = "time"
"""The counter that holds each player's time bank, in seconds."""
LONGEST_TITLE = 80
LONGEST_RULES = 20_000
A_WEEK = 7 * 24 * 3600
HURRIED_SECONDS = 10
LARGEST_HEXAGON = 13
MOST = {"boards": MOST_BOARDS, "counters": 20, "piles": 20, "shortcuts": 50}
LONGEST_LINE = 20_000
TABLES = files(__package__) / "tables"

_NAME = re.compile(r"[^\W\d_](?:[\w-]*\w)?(?: [^\W\d_][\w-]*){0,2}")
_RESERVED = word_set("dmo ec both any all to into from the for host and in open private none hidden unseen")
_SEEN_BY = {"public": "", "owner": "its owner", "opponent": "the opponent", "host": "the host"}
_ONLY_NAMES = re.compile(r"named cell|cell to (?:a )?cell", re.IGNORECASE)
_PLACES_A_PIECE = re.compile(r"(?<!named )(?<!to )(?<!to a )\bcells?\b(?! to)", re.IGNORECASE)
_HEXAGON = re.compile(r"hex(?:es|agon)? *([0-9]{1,9})")
_SIZE = re.compile(r"([0-9]{1,9}) *(?:[x×*]|by) *([0-9]{1,9})")
# Without a | after the key, YAML joins a map's rows with spaces.
_JOINED_ROWS = re.compile(r"[.#]{2,}(?: [.#]{2,})+")


class FreeformSetup(Setup):
    title: str = option(TITLE, "The name of your game.")
    rules: str = option(
        RULES, "Your rules, for the rules post. For several lines, write | and indent them below it.", is_long=True
    )
    board: str = option(
        NO_BOARD,
        "none; a size in columns by rows, such as 6x6; hex 4, for a hexagon with 4 hexes on a side; or, after a |, a "
        "map of . for a cell and # for none. At most 26x26.",
        marks={".": "cell", "#": "none"},
    )
    boards: dict[str, str] = option({}, "In place of board, several by name, such as {left: 7x7, right: hex 4}.")
    counters: dict[str, CounterSetup] = option(
        {}, "Numbers, such as {chips: {start: 20}, pot: {shared: true}}. seen_by is public, owner, opponent or host."
    )
    piles: dict[str, PileSetup] = option(
        {}, "Cards, such as {deck: {shared: true, cards: 1-10 x2, shuffled: true, seen_by: host}}."
    )
    turns: Literal["alternate", "private", "simultaneous", "simultaneous-private", "any"] = option(
        "alternate",
        "alternate: each submission is public at once. simultaneous: both are sealed, and then shown together. "
        "private and simultaneous-private: they are held until you /reveal them. any: the first to answer is taken.",
    )
    submission: str = option(
        "text",
        "text; or what the table checks: cell, named cell, cell to cell, number 1-10, card from PILE or amount from "
        "COUNTER, and to PILE or to COUNTER for where that goes. Commas join the parts of a move, and “, or” gives a "
        "choice, as in: amount from chips, or call, or fold.",
    )
    first: Seat = option(DMO, "Who has the first turn, when turns alternate: dmo or ec.")
    turn_seconds: int | None = time_option(None, "The time for each turn.")
    bank_seconds: int | None = option(
        None, "Each player's time bank, which pays for any time beyond turn_seconds.", ge=1, le=A_WEEK
    )
    start: str = option(
        "", "Commands that prepare the table, such as /put a1 dmo King; /paint c3 gold.", secret=True, is_long=True
    )
    shortcuts: dict[str, str] = option(
        {}, "Commands of your own, such as {ante: /pay 1 both chips to pot}. Call the players dmo and ec.", secret=True
    )

    @cached_property
    def layout(self) -> Layout:
        boards = self.boards or ({} if self.board == NO_BOARD else {"": self.board})
        stocks = {
            Place(name, owner): each.stock
            for name, each in self._stocks.items()
            for owner in ((None,) if each.shared else SEATS)
        }
        if self.bank_seconds:
            stocks |= {Place(TIME, seat): Stock("seconds", start=self.bank_seconds) for seat in SEATS}
        return Layout({name: _board_layout(board) for name, board in boards.items()}, stocks)

    @property
    def _stocks(self) -> Mapping[str, CounterSetup | PileSetup]:
        return {**self.counters, **self.piles}

    @cached_property
    def ask(self) -> Ask:
        return ask_in(self.submission, self.layout)

    def read_own_line(self, line: str, adds_one_card: bool) -> list[TableCommand]:
        """The commands of `start` or of a shortcut."""
        known = IN_A_SETUP_OF_REVISION_1 if adds_one_card else IN_A_LINE
        return read_line(line, seat_by_value, self.layout, known, self.shortcuts)

    @classmethod
    def prepared(cls) -> Mapping[str, str]:
        tables = sorted(TABLES.iterdir(), key=lambda table: table.name)
        return {table.name.removesuffix(".yaml"): table.read_text(encoding="utf-8") for table in tables}

    @classmethod
    def public_value(cls, key: str, value: Any) -> Any:
        """Of a hidden pile only its size is public, and of a hidden counter only that it is there."""
        if key not in ("counters", "piles"):
            return value

        def veiled(stock: dict[str, Any]) -> dict[str, Any]:
            return stock | ({"cards": ["?"] * len(stock["cards"])} if key == "piles" else {"start": 0})

        return {name: stock if stock["seen_by"] == "public" else veiled(stock) for name, stock in value.items()}

    @classmethod
    def page_facts(cls, public: Mapping[str, Any]) -> Mapping[str, Any]:
        public = {key: public.get(key, field.default) for key, field in cls.options().items()}
        boards = [board for board in (public["board"], *public["boards"].values()) if board != NO_BOARD]
        turns, submission = public["turns"], public["submission"]
        return {
            "any_board": bool(boards),
            "squares": any(not _HEXAGON.fullmatch(board) for board in boards),
            "hexes": any(map(_HEXAGON.fullmatch, boards)),
            "is_checked": submission != "text",
            "places_pieces": bool(_PLACES_A_PIECE.search(submission)),
            "only_names_cells": bool(_ONLY_NAMES.search(submission)),
            "open_turns": turns in ("alternate", "any"),
            "sealed_rounds": turns.startswith("simultaneous"),
            "held": turns.endswith("private"),
            "races": turns == "any",
            "strict_clock": public["turn_seconds"] and not public["bank_seconds"],
        }

    def briefing(self) -> list[str]:
        hidden = {name: stock for name, stock in self._stocks.items() if stock.seen_by != "public"}
        told = [
            f"{'The' if stock.shared else 'Each player’s'} {name}: seen only by {_SEEN_BY[stock.seen_by]}."
            for name, stock in hidden.items()
        ]
        return told + ([f"Each player has a time bank of {duration(self.bank_seconds)}."] if self.bank_seconds else [])

    def doubts(self) -> list[str]:
        doubts = []
        if self.rules == RULES:
            doubts.append("rules: there are none, so the rules post cannot tell the players how to play.")
        if self.turns.startswith("simultaneous") and self.first is not DMO:
            doubts.append("first: it does nothing, since turns are simultaneous.")
        if self.turn_seconds and self.turn_seconds < HURRIED_SECONDS:
            doubts.append(f"turn_seconds: {self.turn_seconds} is very short. For minutes, write {self.turn_seconds}m.")
        for part in (part for part in self.ask.parts() if part.source and not sees_source(self.layout, part, DMO)):
            doubts.append(f"submission: a player does not see {part.source}, so the table cannot check against it.")
        return doubts

    def name_clashes(self, console_commands: Collection[str]) -> list[str]:
        taken = (name for name in self.shortcuts if f"/{name}" in (*console_commands, *IN_A_LINE))
        return [f"shortcuts: /{name} is already a command. Choose another name." for name in taken]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if faults := list(self._clashes()):
            refuse_each(faults)
        # A setup does not know its revision, so one that revision 1 could read passes here, and `begin` decides.
        if (faults := list(self.faulty_lines())) and any(self.faulty_lines(adds_one_card=True)):
            refuse_each(faults)
        return self

    def _clashes(self) -> Iterator[str]:
        if self.boards and self.board != NO_BOARD:
            yield "boards: give either board or boards, not both"
        yield from (f"piles: {name} is a counter too" for name in self.piles if name in self.counters)
        yield from (f"boards: {name} is a counter or pile too" for name in self.boards if name in self._stocks)
        if TIME in self._stocks:
            yield f"{'piles' if TIME in self.piles else 'counters'}: the name {TIME} is kept for the time bank"

    def faulty_lines(self, adds_one_card: bool = False) -> Iterator[str]:
        try:
            ask_in(self.submission, self.layout)
        except Refusal as refusal:
            yield f"submission: {_as_fault(refusal)}"
        for key, line in {"start": self.start, **{f"shortcuts.{n}": f"/{n}" for n in self.shortcuts}}.items():
            try:
                commands = self.read_own_line(line, adds_one_card)
            except Refusal as refusal:
                yield f"{key}: {_as_fault(refusal)}"
                continue
            if any(isinstance(command, Picture) for command in commands):
                yield f"{key}: /picture must be typed during the match"
            if key == "start" and any(isinstance(command, Roll | Shuffle | Say) for command in commands):
                yield "start: nothing in it is announced, so give /roll, /shuffle, /say and /tell during the match"

    @field_validator("boards", "counters", "piles", "shortcuts", mode="before")
    @classmethod
    def _by_name(cls, given: Any, info: Any) -> Any:
        key = info.field_name
        given = dict.fromkeys(map(str, given)) if isinstance(given, list) and key in ("counters", "piles") else given
        if not isinstance(given, dict):
            raise ValueError("it should hold lines such as “name: value”, indented below it")
        if len(given) > MOST[key]:
            raise ValueError(f"there may be at most {counted(MOST[key], key[:-1])}, not {len(given)}")
        tidy = {_name(name, key): value for name, value in given.items()}
        if len(tidy) < len(given):
            raise ValueError("a name is given twice")
        if key == "boards":
            return {name: _real_board(name, cls._size_or_map(board)) for name, board in tidy.items()}
        return {name: _shortcut(name, line) for name, line in tidy.items()} if key == "shortcuts" else tidy

    @field_validator("start", mode="before")
    @classmethod
    def _one_line(cls, start: Any) -> str:
        return _commands(start)

    @field_validator("turns", mode="before")
    @classmethod
    def _hyphenated(cls, turns: Any) -> Any:
        return "-".join(turns.replace("_", " ").split()) if isinstance(turns, str) else turns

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
        if hexagon := _HEXAGON.fullmatch(text):
            if not 1 <= int(hexagon[1]) <= LARGEST_HEXAGON:
                raise ValueError(f"a hexagon has 1 to {LARGEST_HEXAGON} hexes on a side, not {hexagon[1]}")
            return f"hex {int(hexagon[1])}"
        if not set(text) & set(".#…"):
            raise ValueError("it must be none, a size such as 6x6 or hex 4, or a map of . and #")
        tidy = tidy_map(text.replace(" ", "\n") if _JOINED_ROWS.fullmatch(text) else text, ".#")
        if "." not in tidy:
            raise ValueError("the map has no cell: . is a cell, and # is none")
        return tidy


def _board_layout(board: str) -> TableBoard:
    if hexagon := _HEXAGON.fullmatch(board):
        return TableBoard(Hexes.of(int(hexagon[1])))
    if size := _SIZE.fullmatch(board):
        return TableBoard(Grid(int(size[1]), int(size[2])))
    marks = read_map(board)
    return TableBoard(Grid.around(marks), frozenset(cell for cell, mark in marks.items() if mark == "#"))


def _name(given: object, key: str) -> str:
    name = " ".join(str(given).lower().split()).removeprefix("/" if key == "shortcuts" else "")
    is_one_word = " " not in name or key in ("counters", "piles")
    if not (_NAME.fullmatch(name) and is_one_word and len(name) <= 24):
        raise ValueError(f"“{name[:30]}” cannot be a name. Use a short word that begins with a letter")
    if key != "shortcuts" and any(word in _RESERVED or as_cell(word) for word in name.split()):
        raise ValueError(f"“{name}” already means something in a command. Choose another name")
    return name


def _real_board(name: str, board: str) -> str:
    if board == NO_BOARD:
        raise ValueError(f"{name} must be a size such as 6x6 or hex 4, or a map")
    return board


def _shortcut(name: str, given: Any) -> str:
    if not any(split_commands(line := _commands(given))):
        raise ValueError(f"{name} holds no command")
    return line


def _commands(given: Any) -> str:
    parts = given if isinstance(given, list) else [given]
    if not all(isinstance(part, str) for part in parts) or sum(map(len, parts)) > LONGEST_LINE:
        raise ValueError(f"it must be commands, such as /put a1 dmo, of at most {LONGEST_LINE:,} characters")
    return "; ".join(parts).strip()


def _as_fault(refusal: Refusal) -> str:
    """A setup knows the players only by their seats."""
    return with_seats(refusal.message).removesuffix(".")
