"""An arrangement without cells: rows of names, laid out as in the picture."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from rules.cells import Cell, Grid
from rules.games.social_stratego.words import Stray, Term, Vocabulary, names_in
from rules.wording import counted

_GAP = r"[-–—._~x·]+|empty|blank|none"
_GAPS = re.compile(rf"(?<!\S)(?:{_GAP})(?!\S)")
_FENCE = re.compile(r"```(?:\w*\n)?|`|^\|\||\|\|$|\[/?(?:code|spoiler)\]|\(edited\)")
_RULED_LINE = re.compile(r"[|+: ]*(?:-{3,}[|+: ]*)+")
_ROW_LABEL = re.compile(r" *(?:row *)?([0-9]{1,2})(?: *[:.)])?(?: *[\t|,;]| +|$)")
_LEFT_TO_RIGHT = re.compile(r",? *\(?\b(?:from )?left to right\b\)?")
_FRONT_OR_BACK = re.compile(r"^ *(front|back)(?: (?:row|line) *:?| *:)", re.MULTILINE)
_ADVICE = "Put a . in each empty cell, or give each piece its cell."

Entry = list[Term]
"""What stands in one cell: a name, or nothing."""


class Rows(NamedTuple):
    placings: list[tuple[Cell | None, str | Stray | None]]
    terms: list[Term]
    faults: list[str]


def read_rows(text: str, words: Vocabulary, grid: Grid, home: Sequence[Cell]) -> Rows:
    """The rows are those of the home area or of the whole board, with or without the labels on its edges."""
    lines = [line for line in _lines(_with_rows_numbered(text, grid, home)) if _GAPS.search(line) or words.terms(line)]
    first_column = _first_lettered(lines[0]) if lines else None
    lines = lines[first_column is not None :]
    labels = [_ROW_LABEL.match(line) for line in lines]
    numbers = [int(label[1]) - 1 for label in labels if label and not names_in(words.terms(label[1]))]
    if len(numbers) == len(lines):
        lines = [_ROW_LABEL.sub("", line, count=1) for line in lines]
    else:
        home_rows = range(home[0].row, home[-1].row + 1)
        numbers = list(range(grid.height) if len(lines) == grid.height else home_rows)
    rows = [_entries(line, words) for line in lines]
    found = Rows([], [term for row in rows for entry in row for term in entry], [])
    if len(rows) != len(numbers):
        has = f"This has {counted(len(rows), 'row')} of names, and your home area has {len(numbers)}."
        return found._replace(faults=[f"{has} {_ADVICE}"])
    left, right = min(cell.col for cell in home), max(cell.col for cell in home)
    if first_column is not None or all(len(row) == grid.width for row in rows[:-1] or rows):
        left = first_column or 0
    width = right + 1 - left
    for number, line, row in zip(numbers, lines, rows, strict=True):
        # Chat trims the tabs at a message's ends. The last row still begins where it should, but the first may not.
        is_anchored = "\t" in line and (all(labels) or (len(rows) > 1 and number == numbers[-1]))
        if any(row[width:]) or (any(row) and len(row) < width and not is_anchored):
            has = f"Row {number + 1} has {counted(len(row), 'entry', 'entries')} for {counted(width, 'cell')}."
            found.faults.append(f"{has} {_ADVICE}")
            continue
        for col, entry in enumerate(row, left):
            found.placings.extend((Cell(col, number), term) for term in entry if not isinstance(term, Cell))
    return found


def is_about_rows(word: str) -> bool:
    """Whether a word that is no name could still say where the names go."""
    return len(word) == 1 or bool(re.fullmatch(rf"{_GAP}|\d+|row|line|front|back|left|right|from|to", word))


def _with_rows_numbered(text: str, grid: Grid, home: Sequence[Cell]) -> str:
    """In a home area of two rows, the front one is nearer the middle of the board."""
    text = _LEFT_TO_RIGHT.sub("", text)
    rows = sorted({cell.row for cell in home}, key=lambda row: abs(2 * row + 1 - grid.height))
    if len(rows) != 2 or sum(rows) + 1 == grid.height:
        return text
    return _FRONT_OR_BACK.sub(lambda found: f"row {rows[found[1] == 'back'] + 1}:", text)


def _lines(text: str) -> list[str]:
    text = _FENCE.sub("", text)
    # Some chat programs turn each tab into four spaces.
    if "\t" not in text and all(len(run) % 4 == 0 for run in re.findall(" {2,}", text)):
        text = text.replace("    ", "\t")
    lines = (line for line in text.splitlines() if not _RULED_LINE.fullmatch(line))
    return [re.sub(r"^ *\|(.*)\| *$", r"\1", line) for line in lines]


def _first_lettered(line: str) -> int | None:
    """If the line is the letters along the board's edge, the column that they begin with."""
    letters = re.findall(r"[^\W_]+", line)
    is_edge = len(letters) > 1 and all(len(word) == 1 for word in letters) and "".join(letters) in ascii_lowercase
    return ascii_lowercase.index(letters[0]) if is_edge else None


def _entries(line: str, words: Vocabulary) -> list[Entry]:
    if mark := next((mark for mark in "\t|;," if mark in line), None):
        return [_entry(part, words) for part in line.split(mark)]
    entries: list[Entry] = []
    for part in re.split(f"({_GAPS.pattern})", line):
        terms = _entry(part, words)
        entries += [[]] if _GAPS.fullmatch(part) and not terms else [[term] for term in terms]
    return entries


def _entry(text: str, words: Vocabulary) -> Entry:
    if _GAPS.fullmatch(text.strip()) and not words.is_name(text.strip()):
        return []
    return words.terms(text) or words.terms(text, eager=True)
