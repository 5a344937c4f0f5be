"""A spreadsheet saved as text, as rows of cells. What the rows mean is the game's business."""

import csv
from io import StringIO
from pathlib import Path

from matches.names import one_line
from matches.textfiles import LARGEST_SETUP, read_text
from rules.events import Refusal


def read_table(path: Path) -> list[list[str]]:
    """Every row, empty ones too, so that a fault can name the row that the host sees."""
    text = read_text(path, LARGEST_SETUP)
    try:
        readings = [list(csv.reader(StringIO(text), delimiter=mark)) for mark in ",;\t"]
    except csv.Error as error:
        raise Refusal("usage", f"{path} cannot be read as CSV: {error}.") from None
    rows = max(readings, key=lambda rows: sum(len(row) - 1 for row in rows if row))
    return [[one_line(cell) for cell in row] for row in rows]
