"""The board as one viewer may see it, and the sheets that go with it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from math import ceil, sqrt

from rules.cells import Cell, Grid
from rules.games.social_stratego.army import March, Soldier
from rules.games.social_stratego.cast import BOMB, FLAG, Cast
from rules.games.social_stratego.setup import StrategoSetup
from rules.games.social_stratego.terrain import Terrain
from rules.rosters.placements import NO_RESULT
from rules.scene import Board, Fill, Item, Label, Line, Mark, Sheet, Token
from rules.seats import DMO, SEATS, Seat, View
from rules.wording import listed

GLYPHS = {FLAG: "⚑", BOMB: "✹"}
TERMINAL_TAGS = {FLAG: "|>", BOMB: "(*)"}
WHOLE, SHORT = 5, 4
"""A piece has room for a word of five letters. A longer one is cut to four, with the whole name below it."""
WIDEST_WITH_NOTES = 16
"""On a larger board a cell has room for a tag, but not for the name below it."""
NOWHERE = Cell(0, 0)
LETTER_WIDTH = 0.22
SHEET_SHAPE = 2
"""On the army sheet: a letter's width in pieces, and the whole table's width over its height."""


def board(
    terrain: Terrain, cast: Cast, pieces: Mapping[Cell, Soldier], view: View, last: March | None, taken_flag: bool
) -> Board:
    marks: list[Mark] = [Fill(terrain.homes[seat], seat, soft=True) for seat in SEATS]
    marks.append(Fill(terrain.water, "water", "waves"))
    for cell, piece in sorted(pieces.items()):
        token = _token(cell, piece.owner, piece.name_for(view), piece.face_up, cast.members)
        if max(terrain.grid.width, 1.5 * terrain.grid.height) > WIDEST_WITH_NOTES:
            text = token.letter if token.is_person else token.text
            token = replace(token, text=text, note="", size=1.2 if piece.face_up else 1.1)
        marks.append(replace(token, badge=GLYPHS[FLAG]) if taken_flag and last and cell == last.end else token)
    if last:
        marks.append(_arrow(last, last.start in pieces))
    return Board(terrain.grid, tuple(marks))


@lru_cache(maxsize=512)
def _token(cell: Cell, owner: Seat, name: str | None, face_up: bool, members: tuple[str, ...]) -> Token:
    """A piece whose name the viewer may not know is drawn from nothing but its cell and its owner."""
    if name is None:
        return Token(cell, owner, shape="square")
    token = Token(cell, owner, shape="disc" if face_up else "square", size=1.12 if face_up else 1)
    if name in GLYPHS:
        return replace(token, text=GLYPHS[name], note=name, size=1, letter=TERMINAL_TAGS[name], name=name)
    tag = tags(members)[name]
    token = replace(token, name=name, is_person=True, letter=tag)
    first, *rest = name.split()
    if len(first) <= WHOLE and len(" ".join(rest)) <= WHOLE:
        return replace(token, text=name)
    return replace(token, text=tag, note=name, size=1)


def _arrow(march: March, is_occupied: bool) -> Line:
    """It stops short of the pieces, so that their names can be read."""
    across, down = march.end.col - march.start.col, march.end.row - march.start.row
    length = abs(across + down)
    shares = (0.3 / length if is_occupied else 0, 1 - 0.32 / length)
    # Between two pieces side by side, there is room only above the names.
    row = march.start.row - (0.36 if is_occupied and abs(across) == 1 else 0)
    return Line(tuple((march.start.col + across * s, row + down * s) for s in shares), arrow=True)


@lru_cache(maxsize=8)
def tags(members: tuple[str, ...]) -> dict[str, str]:
    """A short form of each name that could not be taken for another: the start of it, or its initials."""

    def fits(form: str, name: str) -> bool:
        return name.casefold().startswith(form.casefold()) or form == _initials(name)

    def forms(name: str) -> Iterator[str]:
        first = name.split()[0]
        yield from [name] if len(name) <= WHOLE else []
        yield from [first] if len(first) <= WHOLE else []
        yield from [_initials(name)] if " " in name else []
        yield from (name[:length] for length in range(SHORT, len(name)) if name[length - 1] != " ")

    def is_clear(form: str, name: str) -> bool:
        return form == name or not any(fits(form, other) for other in members if other != name)

    return {name: next((form for form in forms(name) if is_clear(form, name)), name) for name in members}


def _initials(name: str) -> str:
    return "".join(word[0].upper() for word in name.split())


def key(pieces: Mapping[Cell, Soldier]) -> tuple[Item, ...]:
    if not any(piece.face_up for piece in pieces.values()):
        return ()
    return Item(Token(NOWHERE, "grey", shape="square"), "Face down"), Item(Token(NOWHERE, "grey"), "Seen by both")


def army_sheet(cast: Cast, setup: StrategoSetup) -> Sheet:
    """Each piece beside its whole name, in as many columns as fill a sheet."""
    name_width = LETTER_WIDTH * min(24, max(12, *map(len, cast.army)))
    across = max(1, round(sqrt(len(cast.army) * SHEET_SHAPE / (1 + name_width))))
    grid = Grid(2 * across, ceil(len(cast.army) / across))
    cells, marks = list(grid), list[Mark]()
    for name, piece, beside in zip(cast.army, cells[::2], cells[1::2], strict=False):
        marks += [replace(_token(piece, DMO, name, False, cast.members), note=""), Label(beside, name, size=0.85)]
    missing, widths = tuple(cells[len(marks) :]), (1, name_width) * across
    army = Board(grid, tuple(marks), missing, columns=(), rows=(), widths=widths)
    key = [Item(Token(NOWHERE, "grey", shape="square"), "Face down to the opponent")]
    key.append(Item(Token(NOWHERE, "grey"), "Revealed to both"))
    title = "Each army" + (" (an example cast)" if setup.has_example_cast else "")
    return Sheet(title, (army,), key=tuple(key), notes=(f"Categories: {listed(cast.categories)}.",))


def placements_sheet(cast: Cast) -> Sheet:
    rows = [(name, *map(str, cast.ranks[name].values())) for name in cast.members]
    return Sheet("Placements", table=(("Member", *cast.categories), *rows))


def host_sheet(cast: Cast, setup: StrategoSetup) -> Sheet:
    """In the order of the host's own sheet, to be checked against it."""

    def shown(name: str, category: str) -> str:
        rank, result = cast.ranks[name][category], cast.results[name][category]
        if result == NO_RESULT:
            return f"{rank} (no result)"
        return f"{rank} ({result})" if result != rank else str(rank)

    rows = [(name, *(shown(name, category) for category in cast.categories)) for name in cast.results]
    title = "The example cast" if setup.has_example_cast else "The cast as it was read"
    notes = ("Each number is a placement, and 1 is best. A time or a score that gave it is in brackets.",)
    return Sheet(title, table=(("Member", *cast.categories), *rows), notes=notes)
