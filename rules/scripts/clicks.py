"""Clicking a script's move together at the desk."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rules.moves.listing import offered_words
from rules.moves.shapes import AsChosen, Cells, MoveShape, OneOf, Parts
from rules.moves.tokens import as_cell, tokens
from rules.scripts.position import ScriptPosition
from rules.seats import View

MOST_WORDS = 40


def words_in_turn(shape: MoveShape) -> list[str]:
    """The words that a move may begin with, then those that may come second, and so on."""
    placed = sorted(_placed_words(shape, 0), key=lambda pair: pair[0])
    return list(dict.fromkeys(word for _, word in placed))[:MOST_WORDS]


def _placed_words(shape: MoveShape, place: int) -> Iterator[tuple[int, str]]:
    if isinstance(shape, Parts | OneOf | AsChosen):
        for at, inner in enumerate(shape.children()):
            yield from _placed_words(inner, place + at if isinstance(shape, Parts) else place)
    else:
        yield from ((place, word) for word in offered_words(shape, MOST_WORDS))


def after_click(game: ScriptPosition, text: str, spots: Sequence[str]) -> str:
    """A clicked cell comes with its board's title, which is kept only where the options have a word of it."""
    shapes = [game.pause.offer(seat.value).shape for seat in game.really_awaited()]
    words = [word for shape in shapes for word in offered_words(shape, 0)]
    takes_cells = any(isinstance(part, Cells) for shape in shapes for part in shape.walk())
    titles = {board.heading.title for board in game.shown.boards.values()}
    said: list[str] = []
    for spot in spots:
        title, _, cell = spot.rpartition(" ")
        if spot in words or not as_cell(cell.lower()) or (title and title not in titles):
            said.append(spot)
        elif not takes_cells and (name := _name_on(game, title, cell)) in words:
            said.append(name)
        else:
            board = next((word for word in words if title and _begins_with(title, word)), "")
            is_named = board in said or text.rstrip().lower().endswith(board.lower())
            said += [cell] if is_named else [board, cell]
    return " ".join([text.rstrip(), *said]).lstrip()


def _begins_with(title: str, word: str) -> bool:
    return tokens(title)[: len(tokens(word)) or None] == tokens(word)


def _name_on(game: ScriptPosition, title: str, cell: str) -> str:
    """As far as the player knows it, since in practice it is a player who clicks."""
    seat, *others = game.really_awaited() or [None]
    cells = game.cells(seat.view if seat and not others else View.PUBLIC)
    piece = cells.get(f"{title} {cell}") or cells.get(cell)
    return (piece and piece.name) or ""
