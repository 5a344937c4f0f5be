"""A player's secret arrangement, in any of the forms that players send."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from rules.cells import Cell
from rules.events import Refusal, Unreadable
from rules.games.social_stratego.cast import Cast, titled
from rules.games.social_stratego.pasted_rows import Rows, is_about_rows, read_rows
from rules.games.social_stratego.terrain import Terrain, extent
from rules.games.social_stratego.words import Stray, Term, Vocabulary, cells_in, names_in, spoken
from rules.moves.shapes import OwnNotation
from rules.seats import Seat
from rules.wording import listed

MOST_LISTED = 52
_HEADING = re.compile(
    r"\A[\s*_]*(?:here(?:['’]?s| is) )?(?:my )?(?:setup|arrangement|army|formation|layout)(?: is)?[*_]*:"
)

Placing = tuple[Cell | None, str | Stray | None]


@dataclass(frozen=True)
class Arrangement:
    pieces: tuple[tuple[Cell, str], ...]

    @staticmethod
    def of(pieces: Iterable[tuple[Cell, str]]) -> Arrangement:
        return Arrangement(tuple(sorted(pieces, key=lambda piece: (piece[0].row, piece[0].col))))

    def __str__(self) -> str:
        return ", ".join(f"{name} {cell}" for cell, name in self.pieces)


def army_notation(cast: Cast, terrain: Terrain, seat: Seat) -> OwnNotation:
    def parse(text: str) -> Arrangement:
        return _legal(_canonical_placings(text, cast.army), [], [], cast, terrain, seat)

    def read(text: str) -> Arrangement:
        return _legal(*_placings_in(text, cast, terrain, seat), cast, terrain, seat)

    def rephrase(text: str) -> Iterator[str]:
        with suppress(Refusal):
            yield str(read(_without_strays(text, cast.piece_words)))

    def improvise(random: Random) -> str:
        return str(Arrangement.of(zip(random.sample(terrain.homes[seat], len(cast.army)), cast.army, strict=True)))

    return OwnNotation(parse, read, lambda: cast.army, rephrase, improvise, has_several_actions=True)


def _canonical_placings(text: str, army: Sequence[str]) -> list[Placing]:
    names = "|".join(map(re.escape, sorted(army, key=len, reverse=True)))
    found = list(re.finditer(rf"({names}) ([A-Z][1-9][0-9]?)(?:, |\Z)", text))
    if "".join(entry[0] for entry in found) != text:
        raise Unreadable("This is not an arrangement.")
    return [(Cell.named(entry[2]), entry[1]) for entry in found]


def _legal(
    placings: list[Placing], terms: list[Term], faults: list[str], cast: Cast, terrain: Terrain, seat: Seat
) -> Arrangement:
    """A legal arrangement, or one refusal with every fault."""
    strays = [term for term in terms if isinstance(term, Stray)][:MOST_LISTED]
    meant = {*names_in(terms), *(name for stray in strays for name in stray.fits or [cast.piece_words.guess(stray)])}
    faults = [*faults, *_faults(placings, terrain, seat)]
    if absent := [name for name in cast.army if name not in meant and name not in (piece for _, piece in placings)]:
        faults.append(f"Missing: {listed(map(titled, absent))}.")
    cast.piece_words.refuse_any(terms, faults, "arrange")
    return Arrangement.of((cell, piece) for cell, piece in placings if cell and isinstance(piece, str))


def _placings_in(text: str, cast: Cast, terrain: Terrain, seat: Seat) -> Rows:
    words = cast.piece_words
    text = _HEADING.sub("", words.plain(text))
    lines = [[_entry(part, words) for part in re.split("[,;|/]", line)] for line in text.splitlines()]
    terms = [term for line in lines for entry in line for term in entry]
    if cells_in(terms):
        return Rows([placing for line in lines for placing in _paired(line)], terms, [])
    if len(names_in(terms)) < 2:
        words.refuse_any([], [f"Give a cell to each of {listed(map(titled, cast.army))}."])
    return read_rows(text, words, terrain.grid, terrain.homes[seat])


def _entry(text: str, words: Vocabulary) -> list[Term]:
    terms, eager = words.terms(text), words.terms(text, eager=True)
    # Beside a cell and nothing else, "Will" is no everyday word but the start of William.
    return eager if not names_in(terms) and len(eager) == 2 and len(cells_in(eager)) == 1 else terms


def _without_strays(text: str, words: Vocabulary) -> str:
    """The text with each misspelt name put right, and without any other word that could not be read."""
    plain = words.plain(text)
    terms = words.terms(plain)
    for stray in {term for term in terms if isinstance(term, Stray) and not term.fits}:
        name = words.guess(stray)
        if name and name not in terms:
            plain = re.sub(rf"\b{re.escape(stray.words)}\b", spoken(name), plain)
        elif not is_about_rows(stray.words):
            plain = re.sub(rf"(?<!\w){re.escape(stray.words)}(?!\w)", "", plain)
    return plain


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
