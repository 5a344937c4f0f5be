"""Cells that are described rather than named: corners, the centre, neighbours, and runs such as `c3-c5`."""

import re

from rules.cells import Cell, Grid
from rules.messages import words
from rules.parts.gist import gist
from rules.reading import word_set

_CELL = r"[a-z][1-9]\d?"
_CENTRE = r"(?:cent(?:re|er)|middle|mid)"
_SPOT = r"(?:cell|space|spot|square|tile)"
_OF_THE_BOARD = r"(?: of the (?:board|grid))?"
CORNER = r"(?:very |far )?(top|upper|bottom|lower)[ -]?(left|right)(?:[ -]hand)?"
_SURE_CORNER = re.compile(rf"\b{CORNER} corner(?: {_SPOT})?{_OF_THE_BOARD}\b", re.IGNORECASE)
_SURE_CENTRE = re.compile(
    rf"\b(?:(?:dead|very|exact) {_CENTRE}(?: {_SPOT})?|{_CENTRE} {_SPOT}){_OF_THE_BOARD}\b", re.IGNORECASE
)
_SIDE = r"(top|bottom|left|right)"
_MIDDLE_OF_A_SIDE = re.compile(
    rf"\b{_SIDE}(?: row| col| column| edge| side)? {_CENTRE}\b(?! row| col)"
    rf"|\b{_CENTRE}(?: of the)? {_SIDE}(?: row| column| col| edge| side)?\b"
)
_STEPS = {"above": (0, -1), "below": (0, 1), "under": (0, 1), "beneath": (0, 1), "left": (-1, 0), "right": (1, 0)}
_NEIGHBOUR = re.compile(
    rf"\b(?:(?:right|directly) )?(above|below|under|beneath|(?:left|right)(?= of))(?: of)? ({_CELL})\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_LINE = re.compile(
    rf"\b(\d(?:st|nd|rd|th)|{'|'.join(_ORDINALS)}|{_CENTRE}|top|bottom|left|right|last) (row|column|col)\b"
)
_RUN = re.compile(rf"\b({_CELL}) ?(?:[-–—]|to|through|thru) ?({_CELL})\b", re.IGNORECASE)

WORDS = word_set("top upper bottom lower above below under beneath")
"""Words that say where, and that a proposal must account for."""
_KNOWN = {*WORDS, *_ORDINALS, *word_set("left right corner centre center middle mid row col column")}
_KNOWN |= {*word_set("last edge side board grid hand very far dead exact space spot tile square")}


def with_places(text: str, grid: Grid) -> str:
    """With cells in place of the descriptions that can mean only one."""
    text = _SURE_CORNER.sub(lambda found: str(corner(found, grid)).lower(), text)
    return _SURE_CENTRE.sub(_centre(grid), text) if _centre(grid) else text


def likely_places(text: str, grid: Grid, known: frozenset[str] = frozenset()) -> list[str]:
    """The text with cells in place of its looser descriptions, if it has any. `known` is the game's other words."""
    said = gist(text, _KNOWN | known)
    plain = with_places(_NEIGHBOUR.sub(lambda found: _neighbour(found, grid), said), grid)
    plain = re.sub(rf"\b{CORNER}(?: {_SPOT})?\b", lambda found: str(corner(found, grid)).lower(), plain)
    plain = _MIDDLE_OF_A_SIDE.sub(lambda found: _middle_of(found[1] or found[2], grid) or found[0], plain)
    plain = _LINE.sub(lambda found: _line(found, grid), plain)
    plain = re.sub(r"\bcol(?:umn)? ([1-9])\b", lambda found: f"col {chr(ord('a') + int(found[1]) - 1)}", plain)
    plain = re.sub(rf"\b(?:right in the )?{_CENTRE}{_OF_THE_BOARD}\b", lambda found: _centre(grid) or found[0], plain)
    return [words.with_joined_cells(plain)] if plain != said else []


def corner(found: re.Match[str], grid: Grid) -> Cell:
    """The cell that a match of `CORNER` means."""
    is_top, is_left = found[1].lower() in ("top", "upper"), found[2].lower() == "left"
    return Cell(0 if is_left else grid.width - 1, 0 if is_top else grid.height - 1)


def with_runs(text: str, count: int) -> str:
    """`c3-c5` as `c3 c4 c5`, if only that gives the text `count` cells. Opposite corners give the box between them."""

    def each(found: re.Match[str]) -> str:
        cols, rows = zip(Cell.named(found[1]), Cell.named(found[2]), strict=True)
        across, down = range(min(cols), max(cols) + 1), range(min(rows), max(rows) + 1)
        return " ".join(str(Cell(col, row)) for col in across for row in down)

    def cells_in(said: str) -> int:
        return len(re.findall(rf"\b{_CELL}\b", said, re.IGNORECASE))

    return whole if cells_in(text) < count and cells_in(whole := _RUN.sub(each, text)) == count else text


def with_shared_lines(text: str) -> str:
    """`c3 4 5` and `row 4 c d e` with each cell in full."""

    def crossed(letters: str, numbers: str) -> str:
        return " ".join(c + n for c in re.findall(r"\b[a-z]\b", letters) for n in re.findall(r"\d+", numbers))

    text = re.sub(r"\brow (\d+)(?: col\w*)?((?: (?:and )?[a-z]\b){2,})", lambda at: crossed(at[2], at[1]), text)
    return re.sub(
        r"\b(?:col\w* )?([a-z])(?: rows?)? ?(\d+(?: (?:and )?\d+\b){2,})", lambda at: crossed(at[1], at[2]), text
    )


def with_spans(text: str) -> str:
    """`row 6 from a to d` and `column a rows 6 9` as runs from one cell to another."""
    text = re.sub(r"\b(?:along )?row (\d+) (?:from |col\w* )*([a-z]) (?:to )?([a-z])\b", r"\2\1-\3\1", text)
    return re.sub(r"\b(?:along |down )?col\w* ([a-z]) (?:from |rows? )*(\d+) (?:to )?(\d+)\b", r"\1\2-\1\3", text)


def _centre(grid: Grid) -> str:
    return str(Cell(grid.width // 2, grid.height // 2)).lower() if grid.width % 2 and grid.height % 2 else ""


def _middle_of(side: str, grid: Grid) -> str:
    col = {"left": 0, "right": grid.width - 1}.get(side, grid.width // 2)
    row = {"top": 0, "bottom": grid.height - 1}.get(side, grid.height // 2)
    return _centre(grid) and str(Cell(col, row)).lower()


def _neighbour(found: re.Match[str], grid: Grid) -> str:
    cell = Cell.named(found[2]).step(_STEPS[found[1]])
    return str(cell).lower() if cell in grid else found[0]


def _line(found: re.Match[str], grid: Grid) -> str:
    word, size = found[1], grid.height if found[2] == "row" else grid.width
    numbers = {name: number for number, name in enumerate(_ORDINALS, 1)}
    numbers |= {"top": 1, "left": 1, "bottom": size, "right": size, "last": size}
    if size % 2 and re.fullmatch(_CENTRE, word):
        numbers[word] = size // 2 + 1
    number = int(word[0]) if word[0].isdigit() else numbers.get(word)
    return f"{found[2]} {number}" if number else found[0]
