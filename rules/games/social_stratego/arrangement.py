"""A player's secret arrangement, in any of the forms that players send."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.cells import Cell
from rules.games.social_stratego.cast import BOMB, FLAG, Cast
from rules.games.social_stratego.pasted_rows import read_rows
from rules.games.social_stratego.terrain import Terrain, extent
from rules.games.social_stratego.words import Stray, Term, Vocabulary, cells_in, names_in
from rules.moves.tokens import undecorated
from rules.seats import Seat
from rules.wording import listed

FILLER = ("here", "heres", "setup", "arrangement", "army", "formation", "layout", "goes", "|", "/")
MOST_LISTED = 52

Placing = tuple[Cell | None, str | Stray | None]


@dataclass(frozen=True)
class Arrangement:
    pieces: tuple[tuple[Cell, str], ...]

    @staticmethod
    def of(pieces: Iterable[tuple[Cell, str]]) -> Arrangement:
        return Arrangement(tuple(sorted(pieces, key=lambda piece: (piece[0].row, piece[0].col))))

    def __str__(self) -> str:
        return ", ".join(f"{name} {cell}" for cell, name in self.pieces)


def titled(piece: str) -> str:
    return f"the {piece}" if piece in (FLAG, BOMB) else piece


def read_arrangement(text: str, cast: Cast, terrain: Terrain, seat: Seat) -> Arrangement:
    """A legal arrangement, or one refusal with every fault."""
    words, faults = cast.piece_words, list[str]()
    terms: list[Term] = []
    if not (placings := _as_recorded(text, cast.army)):
        text = words.plain(text)
        lines = [[_entry(part, words) for part in re.split("[,;|/]", line)] for line in undecorated(text).splitlines()]
        terms = [term for line in lines for entry in line for term in entry]
        if cells_in(terms):
            placings = [placing for line in lines for placing in _paired(line)]
        elif len(names_in(terms)) > 1:
            placings, terms, faults = read_rows(text, words, FILLER, terrain.grid, terrain.homes[seat])
        else:
            words.refuse_any(terms, [f"Give a cell to each of {listed(map(titled, cast.army))}."])
    strays = [term for term in terms if isinstance(term, Stray)][:MOST_LISTED]
    meant = {*names_in(terms), *(name for stray in strays for name in stray.fits or [words.guess(stray)])}
    faults += _faults(placings, terrain, seat)
    if absent := [name for name in cast.army if name not in meant and name not in (piece for _, piece in placings)]:
        faults.append(f"Missing: {listed(map(titled, absent))}.")
    words.refuse_any(terms, faults, "arrange")
    return Arrangement.of((cell, piece) for cell, piece in placings if cell and isinstance(piece, str))


def _as_recorded(text: str, army: Sequence[str]) -> list[Placing]:
    """The canonical form is read to the letter, so that no name and no better reader can change a record."""
    names = "|".join(map(re.escape, sorted(army, key=len, reverse=True)))
    found = list(re.finditer(rf"({names}) ([A-Z][1-9][0-9]?)(?:, |\Z)", text))
    is_whole = "".join(entry[0] for entry in found) == text
    return [(Cell.named(entry[2]), entry[1]) for entry in found] if is_whole else []


def _entry(text: str, words: Vocabulary) -> list[Term]:
    terms = words.terms(text, FILLER)
    # Beside a cell and nothing else, "Will" is no small word but the start of William.
    if len(terms) == len(cells_in(terms)) == 1 and len(eager := words.terms(text, FILLER, eager=True)) == 2:
        return eager
    return terms


def _paired(entries: Sequence[Sequence[Term]]) -> Iterator[Placing]:
    """Each cell of a line with the name beside it. A comma parts them only where each has another partner."""
    runs: list[list[Term]] = []
    alone = False
    for entry in filter(None, entries):
        if alone and len(entry) == 1:
            runs[-1] += entry
        else:
            runs.append(list(entry))
        alone = len(entry) == 1
    for run in runs:
        # An unknown word stands for a piece only where a cell would otherwise have none.
        spare = len(cells_in(run)) > len(names_in(run))
        terms = [term for term in run if spare or not isinstance(term, Stray)]
        while terms:
            pair = terms[:2] if len(cells_in(terms[:2])) == 1 else terms[:1]
            del terms[: len(pair)]
            yield next(iter(cells_in(pair)), None), next((term for term in pair if not isinstance(term, Cell)), None)


def _faults(placings: Sequence[Placing], terrain: Terrain, seat: Seat) -> Iterator[str]:
    def some(things: Iterable[object]) -> str:
        return listed(list(dict.fromkeys(things))[:MOST_LISTED])

    home = terrain.homes[seat]
    cells = Counter(cell for cell, _ in placings if cell)
    pieces = Counter(piece for _, piece in placings if isinstance(piece, str))
    kinds = {
        "Without a cell": some(titled(piece) for cell, piece in placings if isinstance(piece, str) and not cell),
        "Without a piece": some(cell for cell, piece in placings if cell and not piece),
        f"Outside your home area, which is {extent(home)}": some(cell for cell in cells if cell not in home),
        "Given more than one piece": some(cell for cell, times in cells.items() if times > 1),
        "Placed more than once": some(titled(piece) for piece, times in pieces.items() if times > 1),
    }
    return (f"{kind}: {which}." for kind, which in kinds.items() if which)
