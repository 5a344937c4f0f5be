"""Cells that are described rather than named: corners, the centre, neighbours, and runs such as `c3-c5`."""

import re
from collections.abc import Iterator

from rules.cells import Cell, Grid
from rules.moves.shapes import Synonyms
from rules.moves.spelling import with_joined_cells, word_set

_CELL = r"[a-z][1-9]\d?"
_CENTRE = r"(?:cent(?:re|er)|middle|mid)"
_OF_THE_BOARD = r"(?: (?:cell|space|spot|tile))?(?: of the (?:board|grid))?"
_CORNER = re.compile(
    rf"\b(?:very |far )?(top|upper|bottom|lower)[ -]?(left|right)(?:[ -]hand)?(?: corner(?: square)?)?{_OF_THE_BOARD}\b"
)
_THE_CENTRE = re.compile(rf"\b(?:right in the )?(?:dead |very |exact )?{_CENTRE}(?: square$)?{_OF_THE_BOARD}\b")
_SIDE = r"(top|bottom|left|right)"
_MIDDLE_OF_A_SIDE = re.compile(
    rf"\b{_SIDE}(?: row| col| column| edge| side)? {_CENTRE}\b(?! row| col)"
    rf"|\b{_CENTRE}(?: of the)? {_SIDE}(?: row| column| col| edge| side)?\b"
)
_STEPS = {"above": (0, -1), "below": (0, 1), "under": (0, 1), "beneath": (0, 1), "left": (-1, 0), "right": (1, 0)}
_NEIGHBOUR = re.compile(
    rf"\b(?:(?:right|directly|just|1(?: \w+)?) )?(above|below|under|beneath|(?:left|right)(?= of))"
    rf"(?: of)?(?: my| the)? ({_CELL})\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_LINE = re.compile(
    rf"\b(\d(?:st|nd|rd|th)|{'|'.join(_ORDINALS)}|{_CENTRE}|top|bottom|left|right|last) (row|column|col)\b"
)
_RUN = re.compile(rf"\b({_CELL}) ?(?:[-–—]|(?:down |up |across )?to|through|thru) ?({_CELL})\b")
LONGEST_RUN = 9
TO = "to"
"""Joined to a cell, as in `toc4`, it makes one term for where a move ends."""

PLACE_WORDS = word_set("top upper bottom lower above below under beneath corner centre center")
"""Words that say where. One that is left over keeps a move from being proposed without it."""


def with_places(text: str, grid: Grid) -> str:
    """With cells in place of their descriptions."""
    text = _NEIGHBOUR.sub(lambda found: _named(Cell.named(found[2]).step(_STEPS[found[1]]), grid) or found[0], text)
    text = _CORNER.sub(lambda found: _named(_corner(found[1], found[2], grid), grid), text)
    text = _MIDDLE_OF_A_SIDE.sub(lambda found: _middle_of(found[1] or found[2], grid) or found[0], text)
    text = _LINE.sub(lambda found: _line(found, grid), text)
    text = re.sub(r"\bcol(?:umn)? ([1-9])\b", lambda found: f"col {chr(ord('a') + int(found[1]) - 1)}", text)
    text = with_joined_cells(_THE_CENTRE.sub(lambda found: _middle_of("", grid) or found[0], text))
    # A row in which all the cells lie adds nothing to them.
    rows = {cell[1:] for cell in re.findall(rf"\b{_CELL}\b", text)}
    return re.sub(rf"\brow {rows.pop()}\b", "", text) if len(rows) == 1 else text


def longer_lists(text: str) -> Iterator[str]:
    """The text with each cell in full, if it could be short for that: `c3-c5`, `c3 4 5` or `row 4 c d e`."""

    def crossed(letters: str, numbers: str) -> str:
        return " ".join(c + n for c in re.findall(r"\b[a-z]\b", letters) for n in re.findall(r"\d+", numbers))

    shared = re.sub(r"\brow (\d+)(?: col\w*)?((?:,? (?:and )?[a-z]\b){2,})", lambda at: crossed(at[2], at[1]), text)
    numbers = r"\b(?:col\w* )?([a-z])(?: rows?)? ?(\d+(?:[, ]+(?:and )?\d+\b){2,})"
    yield re.sub(numbers, lambda at: crossed(at[1], at[2]), shared)
    spans = re.sub(r"\brow (\d+) (?:from |col\w* )*([a-z])(?: to |-| )([a-z])\b", r"\2\1-\3\1", text)
    spans = re.sub(r"\bcol\w* ([a-z]) (?:from |rows? )*(\d+)(?: to |-| )(\d+)\b", r"\1\2-\1\3", spans)
    yield _RUN.sub(lambda found: " ".join(map(str, box(*map(Cell.named, found.groups())))).lower() or found[0], spans)


def box(one: Cell, other: Cell) -> list[Cell]:
    """The cells from one corner to the other, if they are few."""
    cols, rows = zip(one, other, strict=True)
    cells = [Cell(col, row) for col in range(min(cols), max(cols) + 1) for row in range(min(rows), max(rows) + 1)]
    return cells if len(cells) <= LONGEST_RUN else []


def step_words(start: Cell, end: Cell, forward: int) -> list[str]:
    """How a player might describe a step. `forward` is −1 for one who advances up the picture, and otherwise 1."""
    across, down = end.col - start.col, end.row - start.row
    sideways = ["right" if across > 0 else "left"] if across else []
    along = ["down" if down > 0 else "up", "forward" if down * forward > 0 else "back"] if down else []
    # "Left" alone is no diagonal step.
    slanting = [way + side for way in (*along, "diagonal") for side in sideways]
    ways = [*slanting, "diagonal"] if across and down else [*along, *sideways]
    return [*ways, str(max(abs(across), abs(down))), f"{TO}{end}"]


DIRECTION_SYNONYMS: Synonyms = {
    "forwards|ahead|advances?": "forward",
    "backwards?|retreats?": "back",
    "diagonally": "diagonal",
    "north|upwards?": "up",
    "south|downwards?": "down",
    "east": "right",
    "west": "left",
    r"(?:diagonal )?(up|down|forward|back|diagonal)[ -](?:and )?(?:to the )?(left|right)": r"\1\2",
}
STEP_SYNONYMS: Synonyms = {
    **DIRECTION_SYNONYMS,
    rf"(?:to|onto|takes?|captures?|attacks?|x) (?:(?:the |his |her )?\w+ (?:on|at) )?({_CELL})": rf"{TO}\1",
}


def _named(cell: Cell, grid: Grid) -> str:
    return str(cell).lower() if cell in grid else ""


def _corner(end: str, side: str, grid: Grid) -> Cell:
    return Cell(0 if side == "left" else grid.width - 1, 0 if end in ("top", "upper") else grid.height - 1)


def _middle_of(side: str, grid: Grid) -> str:
    col = {"left": 0, "right": grid.width - 1}.get(side, grid.width // 2)
    row = {"top": 0, "bottom": grid.height - 1}.get(side, grid.height // 2)
    return _named(Cell(col, row), grid) if grid.width % 2 and grid.height % 2 else ""


def _line(found: re.Match[str], grid: Grid) -> str:
    word, size = found[1], grid.height if found[2] == "row" else grid.width
    numbers = {name: number for number, name in enumerate(_ORDINALS, 1)}
    numbers |= {"top": 1, "left": 1, "bottom": size, "right": size, "last": size}
    if size % 2 and re.fullmatch(_CENTRE, word):
        numbers[word] = size // 2 + 1
    number = int(word[0]) if word[0].isdigit() else numbers.get(word)
    return f"{found[2]} {number}" if number else found[0]
