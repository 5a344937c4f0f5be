"""What a script posts and shows, and the report of how its table has changed."""

from __future__ import annotations

import math
from typing import Any

from rules.scripts.language.boards import DRAWN, Board, audience_of, colour_name, shape_name
from rules.scripts.language.people import Player, dmo, ec, require_player, table
from rules.scripts.language.run import RUN, limited, log_post, quoted

MOST_SHOWN = 40
MOST_BOARDS = 6
MOST_CARDS = 500
LONGEST_NAME = 200
LONGEST_TEXT = 1000
LARGEST_NUMBER = 10**15 - 1
HOLDERS = {"dmo": dmo, "ec": ec, "": table}

SHOWN: dict[str, str] = {}
"""Each attribute in the picture, with who sees it."""


class Reported:
    """A board, as dmhost last heard of it."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.heading: Any = None
        self.pieces: dict[str, Any] = {}
        self.paint: dict[str, tuple[str, str]] = {}


REPORTED: dict[Board, Reported] = {}


def say(text: Any) -> None:
    log_post("post", "public", str(text))


def tell(p: Any, text: Any) -> None:
    require_player(p, "The first thing in tell()")
    log_post("post", p._seat, str(text))


def note(text: Any) -> None:
    log_post("post", "host", str(text))


def stage(text: Any) -> None:
    log_post("stage", "public", str(text))


def post_board() -> None:
    if not RUN.is_judging:
        log_post("board", "public", "")
        RUN.happened[-1] = (*RUN.happened[-1][:-1], table_changes())


def picture(file: Any, to: Any = None) -> None:
    if to is not None:
        require_player(to, "In picture(), to")
    is_bare = isinstance(file, str) and file.strip(". ") and not any(mark in file for mark in "/\\:\0\n")
    if not is_bare or len(file) > LONGEST_NAME:
        raise ValueError(f'picture() takes the name of a file beside the script, such as "map.png", not {quoted(file)}')
    log_post("picture", "public" if to is None else to._seat, file)


def show(*names: Any, to: Any = "public") -> None:
    if to not in ("public", "owner", "opponent", "host"):
        raise ValueError(f'In show(), to is "public", "owner", "opponent" or "host", and not {quoted(to)}')
    for name in names:
        if not (isinstance(name, str) and name.replace(" ", "_").isidentifier() and len(name) <= 40):
            raise TypeError(f'show() takes the names of attributes, as in show("chips"), and not {quoted(name)}')
        if name not in SHOWN and len(SHOWN) >= MOST_SHOWN:
            raise ValueError(f"A script may show at most {MOST_SHOWN} attributes")
        SHOWN[name] = to


def card_text(card: Any) -> str:
    if isinstance(card, (tuple, list)):
        return " ".join([card_text(part) for part in card])
    return "-" if card is None else str(card)


def cards_of(value: Any) -> list[Any] | None:
    """A pile's cards, or None if the value is no pile. A set is sorted, since its order could tell its history."""
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=lambda card: (len(card_text(card)), card_text(card)))
    is_pile = isinstance(value, (list, tuple, range)) or type(value).__name__ in ("deque", "dict_keys", "dict_values")
    return list(value[: MOST_CARDS + 1] if isinstance(value, range) else value) if is_pile else None


def _shown_value(name: str, value: Any) -> Any:
    if isinstance(value, (int, float)):
        if not (abs(value) <= LARGEST_NUMBER and math.isfinite(value)):
            raise ValueError(f"{name} is shown, and has grown too large for the picture")
        return value
    if name == "score":
        raise TypeError(f"A score must be a number, and this one is {quoted(value)}")
    if isinstance(value, dict):
        value = ", ".join([f"{card_text(key)}: {card_text(inner)}" for key, inner in value.items()])
    cards = cards_of(value)
    if cards is not None:
        if len(cards) > MOST_CARDS:
            raise ValueError(f"{name} is shown, and a list in the picture holds at most {MOST_CARDS} cards")
        return [limited(card_text(card), LONGEST_NAME, f"A card in {name}") for card in cards]
    if not isinstance(value, (str, Player)):
        raise TypeError(f"{name} is shown, so it must be a number, a text or a list, and not {quoted(value)}")
    return limited(str(value), LONGEST_TEXT, f"{name} is shown, and such a text")


def _label(value: Any, what: str) -> str:
    return "" if value is None else limited(card_text(value), LONGEST_NAME, what)


def _piece_report(cell: str, looks: Any) -> Any:
    owner, name, colour, shape, note, hidden, unseen = looks
    if owner is not None:
        require_player(owner, f"The owner of the piece on {cell}")
    name, note = name != "" and _label(name, "A piece's name"), note != "" and _label(note, "A piece's note")
    colour, shape = colour and colour_name(colour), shape and shape_name(shape)
    return owner and owner._seat, name or "", colour or "", shape or "", note or "", bool(hidden), bool(unseen)


def _board_changes(board: Board) -> Any:
    if board not in REPORTED:
        REPORTED[board] = Reported(len(REPORTED) + 1)
    last, geometry = REPORTED[board], board._geometry
    heading: Any = None
    if last.heading != (board.title, board.seen_by):
        last.heading = (board.title, board.seen_by)
        title, audience = _label(board.title, "A board's title"), audience_of(board.seen_by)
        heading = (geometry.columns, geometry.rows, geometry.side > 0, geometry.missing, title, audience)
    was = last.pieces
    now = {c: (p.owner, p.name, p.colour, p.shape, p.note, p.hidden, p.unseen) for c, p in board._pieces.items()}
    pieces = {cell: _piece_report(cell, looks) for cell, looks in now.items() if was.get(cell) != looks}
    pieces.update({cell: None for cell in was if cell not in now})
    last.pieces = now
    paint: Any = None
    if last.paint != board._paint:
        last.paint = dict(board._paint)
        paint = {cell: (colour, _label(text, "A painted text")) for cell, (colour, text) in last.paint.items()}
    return last.number, heading, pieces, paint


def table_changes() -> Any:
    """Every value that is shown, and what has changed on each board since the last report."""
    if len(DRAWN) > MOST_BOARDS:
        raise ValueError(
            f"The picture holds at most {MOST_BOARDS} boards, and line {DRAWN[MOST_BOARDS]._line} made one more. "
            "Take a board out with board.remove() when it is done with"
        )
    values = [
        (seat, name, audience, _shown_value(name, getattr(holder, name)))
        for name, audience in SHOWN.items()
        for seat, holder in HOLDERS.items()
        if getattr(holder, name, None) is not None
    ]
    return values, [_board_changes(board) for board in DRAWN]
