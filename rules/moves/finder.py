"""Finds the parts of a move among loose words, and the one legal move that has them all."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.cells import Grid
from rules.events import Refusal
from rules.moves import matching, places, strict
from rules.moves.shapes import (
    Cells,
    Joining,
    Mistaken,
    MoveShape,
    Numbers,
    OneOf,
    OwnNotation,
    Several,
    Synonyms,
    WithSynonyms,
    Words,
)
from rules.moves.spelling import COMMON_WORDS, nearest, with_digits, with_joined_cells, with_ranges
from rules.moves.tokens import as_cell, as_integer, tokens
from rules.seats import Seat

if TYPE_CHECKING:
    from rules.game import AnyGame

MOST_MOVES_MATCHED = 2000
MOST_OWN_MOVES_MATCHED = 120
MOST_REPHRASINGS = 12
_PRONOUNS = ("i", "a", "u")
"""Each may be a piece, a column or a direction, but is far more often a word."""


class FoundParts(NamedTuple):
    terms: list[str]
    """What could be part of a move, spelt right."""
    unknown_words: list[str]
    """What has nothing to do with making one."""


class Vocabulary:
    """The names that a step knows. A term is a cell, a number, or one of these names in its canonical spelling."""

    def __init__(self, names: Sequence[Words], fillers: Iterable[str] = ()) -> None:
        self._names, self._fillers = names, COMMON_WORDS | {"his", "her", "him", "their", *fillers}
        self.words = tuple({token: None for words in names for name in words.spellings for token in tokens(name)})

    def parts_in(self, text: str) -> FoundParts:
        said, found, at = tokens(text)[: matching.MOST_TOKENS], FoundParts([], []), 0
        while at < len(said):
            token = said[at]
            term, at = self._name_at(said, at)
            if term or as_cell(token.removeprefix(places.TO)) or as_cell(token) or as_integer(token) is not None:
                found.terms.append(term or (str(cell).lower() if (cell := as_cell(token)) else token))
            elif token.isalpha() and token not in self._fillers:
                meant = (nearest(token, self.words) or self._ending_in(token)) if len(token) > 3 else None
                term = self._name_at([meant], 0)[0] if meant else ""
                (found.terms if term else found.unknown_words).append(term or token)
        return found

    def _ending_in(self, token: str) -> str | None:
        """The one name that ends so, as WayGate does in "gate"."""
        names = ((name, words.kind) for words in self._names for name in words.values)
        keys = {matching.key_of(name) for name, kind in names if kind == "name" or tokens(name)[1:][-1:] == (token,)}
        found = [key for key in keys if key.endswith(token)]
        return found[0] if len(found) == 1 else None

    def _name_at(self, said: Sequence[str], at: int) -> tuple[str, int]:
        """The longest name that begins here, and the token after it. Letters that fit two names stay as they are."""
        found = [(end, names) for words in self._names for names, end in matching.names_at(words, said, at)]
        end = max((end for end, _ in found), default=at + 1)
        written = "".join(said[at:end])
        keys = {matching.key_of(name) for reach, names in found if reach == end for name in names}
        is_as_written = written in keys or len(keys) > 1 or written.isdigit()
        return "" if not keys else written if is_as_written else keys.pop(), end


def with_synonyms(text: str, synonyms: Synonyms) -> str:
    for pattern, plain in synonyms.items():
        text = re.sub(rf"(?<!\w)(?:{pattern})(?:(?!\w)|(?<=\s))", plain, text)
    return text


def only_survivor(terms: Sequence[str], candidates: Iterable[tuple[Any, Sequence[str], Sequence[str]]]) -> Any:
    """The one move of which every term is true, or None.

    A candidate is a move, the terms of its canonical text, and those of whatever else is true of it. Of several
    survivors, one wins if more of the terms are in its canonical text.
    """
    said, ranked = Counter(terms), []
    for move, own, described in candidates:
        beyond = said - Counter(own)
        if set(beyond) <= set(described):
            ranked.append((beyond.total(), move))
    best = [move for rank, move in ranked if rank == min(rank for rank, _ in ranked)] if len(ranked) < 50 else []
    return best[0] if len(best) == 1 and terms else None


def _moves_in(texts: Iterable[str], read: Callable[[str], Any]) -> list[str]:
    moves: dict[str, None] = {}
    for text in filter(str.strip, texts):
        with suppress(Refusal):
            moves[str(read(text))] = None
    return list(moves)


class Finder:
    """For one player, in one position."""

    def __init__(self, game: AnyGame, seat: Seat) -> None:
        self.game, self.seat, self.shape = game, seat, game.shape(seat)
        self._loose = [part for part in self.shape.walk() if isinstance(part, WithSynonyms)]
        self._any_form = OneOf(self.shape, *(part.loose_form for part in self._loose))

    def with_synonyms(self, text: str) -> str:
        for part in self._loose:
            text = with_synonyms(text, part.synonyms)
        return text

    def parts_in(self, text: str) -> FoundParts:
        terms, unknown_words = self.vocabulary.parts_in(next(self._spellings(text)))
        return FoundParts(
            [term for term in terms if term not in _PRONOUNS] or terms[: text.strip() in terms], unknown_words
        )

    def legal(self, text: str) -> str | None:
        """The text, if it is a legal move's canonical one."""
        with suppress(Refusal):
            self.game.play(self.seat, strict.parse(self.shape, text), None)
            return text
        return None

    def move_in(self, text: str) -> str | None:
        """The one legal move that the words describe. Words that make an illegal move never give a legal one."""
        if isinstance(self.shape, OwnNotation) and self.shape.has_several_actions:
            return None
        spellings = dict.fromkeys(self._spellings(text))
        found = [self.vocabulary.parts_in(spelling).terms for spelling in spellings]
        tries = [each for terms in found for each in ([t for t in terms if t not in _PRONOUNS], terms) if each]
        if re.match(r"[iau] [a-z]", text):
            # By itself, the "I" of "I agree" is no piece.
            tries = [terms for terms in tries if terms != [text[0]]]
        written = [moves for terms in tries if (moves := self._written_in(terms))]
        # "Claim a hap" says the same thing twice.
        once = ([term for term, _ in groupby(terms)] for terms in tries)
        written = written or [moves for terms in once if terms not in tries and (moves := self._written_in(terms))]
        if isinstance(self.shape, OwnNotation):
            written += [moves for spelling in spellings if (moves := _moves_in([spelling], self.shape.read))]
        if written:
            legal = ([move for move in moves if self.legal(move)] for moves in written)
            return next((moves[0] if len(moves) == 1 else None for moves in legal if moves), None)
        if len(found[0]) == 1 and as_cell(found[0][0]) and self.parts_in(text).unknown_words:
            # A remark on a cell is not the one move that happens to touch it.
            return None
        tries += [list(dict.fromkeys(terms)) for terms in tries]
        survivors = (only_survivor(terms, self._candidates) for terms in tries)
        return next((self.legal(str(move)) for move in survivors if move is not None), None)

    def rephrased(self, text: str) -> list[str]:
        """The legal moves that a game with a notation of its own sees in the words."""
        if not isinstance(self.shape, OwnNotation):
            return []
        return list(
            filter(self.legal, _moves_in(islice(self.shape.rephrase(text), MOST_REPHRASINGS), self.shape.parse))
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        links = [words for words in self._words_in(Words) if words.kind == "joiner"]
        joining, mistaken = [*self._words_in(Joining), *links], self._words_in(Mistaken)
        fillers = [token for words in joining for spelling in words.spellings for token in tokens(spelling)]
        names = [words for words in self._words_in(Words) if words not in joining and words not in mistaken]
        further = {word for move in self._moves for word in self._description(move)} if self._describes else set()
        further |= set(self._own_pieces.values())
        further |= places.PLACE_WORDS if self._has(Cells) else set()
        if isinstance(self.shape, OwnNotation):
            texts = [*self.shape.words(), *map(str, self._moves)]
            further |= {token for text in texts for token in tokens(text) if token.isalpha()} - {"or", "a", "the", "of"}
        return Vocabulary([*names, Words(sorted(word for word in further if not as_cell(word.lower())))], fillers)

    def _words_in(self, kind: type[MoveShape]) -> list[Words]:
        parts = (each for part in self._any_form.walk() if isinstance(part, kind) for each in part.walk())
        return [part for part in parts if isinstance(part, Words)]

    def _spellings(self, text: str) -> Iterator[str]:
        figures = with_digits(text) if self._has(Numbers) or self._has(Cells) or self._describes else text
        figures = re.sub(r"\bto (\w\d\d?) from (\w\d\d?)\b", r"\2 \1", figures)
        yield places.with_places(figures, self._grid) if self._grid else figures
        yield with_joined_cells(figures, articles=True) if self._has(Cells) else figures
        yield with_ranges(figures)
        yield re.sub(r"(?<=\d) ?[-–—] ?(?=\d)", " ", figures)
        yield from places.longer_lists(figures) if self._has(Cells) and self._has(Several) else ()
        # "The long one" has no number in it.
        yield re.sub(r"\bone\b", " ", text)

    def _written_in(self, terms: Sequence[str]) -> list[str]:
        """The moves, legal or not, that the terms spell out. Those that describe a move must be true of it."""
        if isinstance(self.shape, OwnNotation):
            return _moves_in([" ".join(terms)], self.shape.read)
        moves: dict[str, None] = {}
        for shape in (self.shape, *filter(None, (part.loose_form for part in self._loose))):
            for filled in (filled for filled in matching.readings(shape, terms) if not filled.miscounts):
                try:
                    moves[str(filled.build())] = None
                except Refusal as refusal:
                    moves |= {"": None} if refusal.kind == "illegal" else {}
            if moves:
                break
        return list(moves)

    @cached_property
    def _moves(self) -> list[Any]:
        is_awaited = self.seat in self.game.waiting()
        return list(islice(self.game.moves(self.seat), self._most_moves + 1)) if is_awaited else []

    @property
    def _most_moves(self) -> int:
        return MOST_OWN_MOVES_MATCHED if isinstance(self.shape, OwnNotation) else MOST_MOVES_MATCHED

    @cached_property
    def _candidates(self) -> list[tuple[Any, list[str], list[str]]]:
        """None at all if the moves are too many to know that only one fits."""
        if len(self._moves) > self._most_moves:
            return []
        texts = (f"{move} {self._piece_moved(move)}" for move in self._moves)
        return [
            (move, self.vocabulary.parts_in(text).terms, list(map(matching.key_of, self._description(move))))
            for move, text in zip(self._moves, texts, strict=True)
        ]

    def _description(self, move: Any) -> list[str]:
        return [str(word) for part in self._loose if part.describe for word in part.describe(move)]

    def _piece_moved(self, move: Any) -> str:
        """The name of the player's own piece on the move's first cell, if there is one."""
        first = next(filter(None, map(as_cell, tokens(str(move)))), None) if self._own_pieces else None
        return self._own_pieces.get(str(first), "")

    @cached_property
    def _own_pieces(self) -> dict[str, str]:
        """Only where a move may go from one cell to another."""
        if sum(isinstance(part, Cells) for part in self.shape.walk()) < 2 and not isinstance(self.shape, OwnNotation):
            return {}
        cells = self.game.observe(self.seat.view).cells
        return {cell: piece.name for cell, piece in cells.items() if piece.owner is self.seat and piece.name}

    @property
    def _describes(self) -> bool:
        return any(part.describe for part in self._loose)

    def _has(self, kind: type[MoveShape]) -> bool:
        return any(isinstance(part, kind | OwnNotation) for part in self._any_form.walk())

    @cached_property
    def _grid(self) -> Grid | None:
        """The one board, if its cells are named in the usual way."""
        boards = self.game.observe(self.seat.view).scene.boards if self._has(Cells) else ()
        is_usual = len(boards) == 1 and boards[0].has_squares and boards[0].columns is None and not boards[0].upward
        return boards[0].grid if is_usual else None
