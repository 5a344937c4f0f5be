"""The table's picture: whatever it holds fits a chat preview, and can be read and clicked there."""

from dataclasses import replace
from io import StringIO
from itertools import combinations

import pytest
from rich.console import Console

from render.canvas.click_areas import click_areas_on
from render.layout import page, picture
from render.output import png_file, terminal
from render.text.lines import Text
from rules.cells import Cell, Grid
from rules.seats import DMO, EC, View
from rules.table.layout import Place, TableBoard
from rules.table.state import Paint, Table, TablePiece
from tests.rules.table.showcase import CARDS, RANKS, SPELLS, TABLES, frame_of


@pytest.fixture
def written(monkeypatch):
    """Paint a table in a look of its own, so that nothing is cached, and give every line of text on it."""

    def paint(table, view=View.DMO):
        lines, draw = [], Text.draw
        with monkeypatch.context() as patch:
            patch.setattr(Text, "draw", lambda line, *rest, **named: lines.append(line) or draw(line, *rest, **named))
            picture.paint(frame_of(table, view), replace(picture.DEFAULT))
        return lines

    return paint


def box(area):
    xs, ys = zip(*area.outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@pytest.mark.parametrize("name", TABLES)
def test_it_has_the_usual_size_and_nothing_that_can_be_clicked_overlaps_or_sticks_out(name):
    image = picture.paint(frame_of(TABLES[name], View.DMO))
    assert image.size == (page.WIDTH, page.BAND + page.BODY + page.FOOTER)
    assert len(png_file.png(image)) < png_file.LARGEST_FILE
    boxes = [box(area) for area in click_areas_on(image) if len(area.outline) == 4]
    assert all(left >= 0 and right <= image.width and bottom <= image.height for left, _, right, bottom in boxes)
    assert not [
        (a, b) for a, b in combinations(boxes, 2) if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


@pytest.mark.parametrize("name", TABLES)
def test_no_word_is_cut_short_or_too_small_for_a_preview(written, name):
    lines = [line for line in written(TABLES[name]) if len(line.words) > 3]
    assert [line.words for line in lines if line.size < 16 or line.words.endswith("…")] == []


@pytest.mark.parametrize(("name", "least"), [("five boards", 40), ("five small boards", 64), ("army of 10x10", 56)])
def test_cells_are_large_enough(name, least):
    left, _, right, _ = box(next(a for a in click_areas_on(picture.paint(frame_of(TABLES[name]))) if a.is_cell))
    assert right - left >= least


def test_a_name_is_on_its_piece_where_it_fits_and_otherwise_in_the_key(written):
    roomy, crowded = ({line.words for line in written(TABLES[f"army of {size}"])} for size in ("6x6", "10x10"))
    assert {"Field", "Marshal", "Colonel"} <= roomy and not {"FM", "Co"} & roomy
    assert {"FM", "Co", *RANKS} <= crowded


def test_a_click_gives_a_cards_whole_name_and_a_counter_as_the_host_types_it():
    table = TABLES["named cards"].with_value(Place("pile: odd"), ["10H", "a: b"])
    words = {area.words for area in click_areas_on(picture.paint(frame_of(table, View.DMO)))}
    assert words == {*SPELLS, "10H", "a: b", "pile: odd", "played", "dmo mana", "ec mana", "dmo spells", "ec spells"}


def test_playing_cards_bear_their_rank_and_suit_and_the_opponents_only_their_number(written):
    words = {line.words for line in written(TABLES["poker"])}
    assert {"10", "♥", "Q", "♠", "×2", "×43"} <= words and "10H" not in words


def test_players_are_named_in_values_cards_and_paint(written):
    table = Table().with_value(Place("leader"), f"{EC}").with_value(Place("order"), [f"{DMO}", f"{EC}"])
    table = table.with_board(
        "", TableBoard(Grid(2, 2)), {Cell(0, 0): TablePiece(EC, f"{EC}")}, {Cell(1, 1): Paint("", f"{DMO}")}
    )
    assert not [line for line in written(table) if "‹" in line.words] and "‹" not in in_a_terminal(table)


def test_the_fullest_table_is_still_drawn():
    table = Table()
    for number in range(6):
        table = table.with_board(f"board {number}", TableBoard(Grid(26, 26)), {Cell(0, 0): TablePiece(DMO, "W" * 99)})
    table = table.with_value(Place("deck"), CARDS * 9).with_value(Place("w" * 99, DMO), ["word " * 99, "", "W" * 99])
    table = table.with_value(Place("essay", EC), "word " * 999).with_value(Place("big"), 10**60)
    assert picture.paint(frame_of(table)).height < 2000


def in_a_terminal(table, view=View.DMO):
    console = Console(file=StringIO(), width=200)
    console.print(terminal.frame_text(frame_of(table, view)))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("poker", ["pot 14 · deck: 43 face down · cards: KD, 10C", "hand: 10H, QS", "hand: 2 face down"]),
        ("army of 10x10", ["A2 → C3", "FM Field Marshal", "?Ge×"]),
        ("looks", ["C3: 3 HP", "~Mi×", "TR Treasure room"]),
        ("private boards", ["Ana's fleet", "Ana only"]),
        ("texts", ["leader “Ben”", "role “Double agent”", "role ?"]),
    ],
)
def test_a_terminal_says_the_same_in_words(name, expected):
    text = in_a_terminal(TABLES[name])
    assert [words for words in expected if words not in text] == []
