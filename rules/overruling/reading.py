"""Reading the table's commands against a game's own names for its pieces and cards."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from rules.cells import Numbered, NumberedCell
from rules.events import Ambiguous, Illegal, Unreadable
from rules.moves.tokens import folded
from rules.reach import OVERRULE, PLAIN, Reach
from rules.table.commands import (
    AddCards,
    CounterCommand,
    GiveTurn,
    PieceCommand,
    PileCommand,
    Put,
    TableCommand,
    Transfer,
)
from rules.table.layout import Layout, Spot
from rules.table.reading import line
from rules.table.reading.words import LineReader, SeatNamed, Words
from rules.table.state import TablePiece
from rules.wording import listed

ON_A_BOARD = ("/put", "/move", "/clear", "/hide", "/reveal")
COMMANDS = (*ON_A_BOARD, "/add", "/set", "/pay", "/take", "/deal", "/turn")
MOST_NAMES_LISTED = 30
_ANY_PIECE = ("", "stone", "piece")
_BOARD_AND_CELL = re.compile(r"(?<!\S)([a-z]):(?=[a-z]\d)", re.IGNORECASE)


def read_commands(text: str, seat_named: SeatNamed, layout: Layout, reach: Reach) -> list[TableCommand]:
    line.require_few_commands(text)
    known = {name: line.COMMANDS[name] for name in COMMANDS}
    if not layout.boards:
        known |= {name: known[name]._replace(read=_no_board) for name in ON_A_BOARD}
    elif isinstance(reach.board, Numbered):
        known |= {name: known[name]._replace(read=partial(_by_numbers, name[1:])) for name in ON_A_BOARD}
    commands = line.read_line(_BOARD_AND_CELL.sub(r"\1 ", text), seat_named, layout, known)
    return [_in_the_games_names(command, reach) for command in commands]


def read_on_a_table(text: str, seat_named: SeatNamed, layout: Layout) -> list[TableCommand]:
    """For a script, whose pieces and cards may have any names, and which keeps the turn for itself."""
    line.require_few_commands(text)
    known = {name: line.COMMANDS[name] for name in (*COMMANDS, "/paint")}
    commands = line.read_line(text, seat_named, layout, known)
    if any(isinstance(command, GiveTurn) for command in commands):
        raise Illegal(
            "The script decides whose turn it is. Use /undo or /fix; or to stop the script, /by-hand.", OVERRULE
        )
    if any(isinstance(command, PileCommand) and command.verb == "hide" for command in commands):
        raise Illegal("The script decides who sees that.", OVERRULE)
    return commands


def _no_board(reader: LineReader, words: Words) -> Sequence[TableCommand]:
    raise Unreadable("There is no board on which to change anything just now.")


def _by_numbers(verb: str, reader: LineReader, words: Words) -> list[Put | PieceCommand]:
    """A command on a board whose places have numbers, and no cells."""
    leading = list(takewhile(lambda word: re.fullmatch(r"[0-9]{1,4}|,|and|to|from", word.bare), words))
    spots = tuple(Spot("", NumberedCell.of(int(word.bare))) for word in leading if word.bare.isdigit())
    rest = words[len(leading) :]
    if verb == "put" and spots:
        owner, name = reader.leading_seat(rest)
        return [Put(spots, TablePiece(owner, reader.text(name)))]
    if rest or not spots or (verb == "move" and len(spots) != 2):
        raise Unreadable("Name the places by their numbers, as in /put 4 5 NAME, /move 4 9 or /clear 4 5.")
    return [PieceCommand(verb, spots)]  # type: ignore[arg-type]


def _in_the_games_names(command: TableCommand, reach: Reach) -> TableCommand:
    match command:
        case Put(spots, piece):
            return Put(spots, _piece(piece, reach))
        case PieceCommand("hide" | "reveal") if command.unseen or not reach.are_face_down:
            raise Unreadable("This game's pieces cannot be hidden or revealed like that.", OVERRULE)
        case AddCards(place, cards):
            return AddCards(place, tuple(_one_of(card, reach.cards, reach, "card") for card in cards))
        case Transfer("take", str(card)):
            return replace(command, what=_one_of(card, reach.cards, reach, "card"))
        case CounterCommand(value=float()) | Transfer(what=float()):
            raise Unreadable("This game counts only in whole numbers.", OVERRULE)
    return command


def _piece(piece: TablePiece, reach: Reach) -> TablePiece:
    if piece.colour or piece.shape or piece.unseen or (piece.hidden and not reach.are_face_down):
        raise Unreadable("The game decides how a piece looks, and who sees it. Give only its owner and name.", OVERRULE)
    names = [*reach.pieces, *reach.neutral]
    is_plain = PLAIN in names and reach.also.get(piece.label.lower(), piece.label.lower()) in _ANY_PIECE
    name = PLAIN if is_plain else _one_of(piece.label, names, reach, "piece")
    if piece.owner and name not in reach.pieces:
        raise Unreadable(f"“{name}” belongs to neither player, so leave out the player's name.", OVERRULE)
    if not piece.owner and name not in reach.neutral:
        raise Unreadable("Say whose it is: the player's name comes straight after the cells.", OVERRULE)
    return TablePiece(piece.owner, name, hidden=reach.are_face_down)


def _one_of(typed: str, names: Sequence[str], reach: Reach, what: str) -> str:
    """The name that is typed whole, or the only one that begins that way."""
    known = list(dict.fromkeys(filter(None, names)))
    spellings = {name: name for name in known} | {other: name for other, name in reach.also.items() if name in known}
    wanted = _letters(typed)
    whole = [name for spelling, name in spellings.items() if typed == spelling]
    whole = whole or [name for spelling, name in spellings.items() if _letters(spelling) == wanted]
    cut = [name for spelling, name in spellings.items() if _letters(spelling).startswith(wanted)]
    found = list(dict.fromkeys(whole or (cut if wanted and not wanted.isdigit() else ())))
    if len(found) == 1:
        return found[0]
    if found:
        raise Ambiguous(f"“{typed}” could be {listed(found[:MOST_NAMES_LISTED], 'or')}.", OVERRULE)
    choice = f"Choose {listed(known, 'or')}." if known else f"A {what} has no name in this game."
    choice = f"They run from {known[0]} to {known[-1]}." if len(known) > MOST_NAMES_LISTED else choice
    raise Unreadable(f"{f'“{typed}” is no {what} here.' if typed else f'Name the {what}.'} {choice}", OVERRULE)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))
