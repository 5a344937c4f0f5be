"""The legal move that some loose words describe, using the game's own reader, its legal moves and its position."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from rules.events import Refusal
from rules.game import AnyGame
from rules.messages import words
from rules.reading import SMALL_WORDS, Message, as_cell, as_number
from rules.seats import Seat

MOVES_CONSULTED = 120
MOST_TRIES = 40
"""Reading must stay quick, however long the message."""


class Salvager:
    def __init__(self, game: AnyGame, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self._tried: dict[str, tuple[str | None, Sequence[str]]] = {}

    @cached_property
    def _legal(self) -> list[str]:
        is_awaited = self.seat in self.game.waiting()
        return [str(move) for move in islice(self.game.moves(self.seat), MOVES_CONSULTED + 1)] if is_awaited else []

    @cached_property
    def _pieces(self) -> dict[str, list[str]]:
        """Where each of the player's own pieces stands, by its name."""
        found: dict[str, list[str]] = {}
        for cell, piece in self.game.observe(self.seat.view).cells.items():
            if piece.owner is self.seat and piece.name:
                found.setdefault(piece.name.casefold(), []).append(cell.lower())
        return found

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words, besides cells and numbers, that this step's moves are made of."""
        prompt = self.game.waiting().get(self.seat)
        texts = [*self._legal, *self._pieces, *self.game.move_words(self.seat), prompt.example if prompt else ""]
        said = set(re.findall(r"[^\W_]+", " ".join(texts).casefold()))
        return frozenset(word for word in said if not _is_figure(word) and word not in ("or", "a", "the", "of", "in"))

    def terms(self, text: str) -> list[str]:
        """The words of the text that could be part of a move."""
        return [word for word in self._mended(Message(words.with_digits(text)).words) if self._is_term(word)]

    def strangers(self, text: str) -> list[str]:
        """The words of the text that have nothing to do with making a move."""
        said = self._mended(Message(words.with_digits(text)).words)
        return [word for word in said if word.isalpha() and not (self._is_term(word) or _is_filler(word))]

    def move_in(self, text: str) -> str | None:
        """The one legal move that the text describes."""
        for spelling in dict.fromkeys(self._spellings(text)):
            if move := self._read_loosely(spelling):
                return move
        return self._by_a_piece(text) or self._among_the_legal(text)

    def only_legal(self, texts: Iterable[str]) -> str | None:
        found = {move for text in texts if (move := self._try(text)[0])}
        return found.pop() if len(found) == 1 else None

    def _spellings(self, text: str) -> Iterator[str]:
        figures = words.with_digits(text)
        yield from (figures, text, words.with_joined_cells(figures), words.with_ranges(figures))
        yield " ".join(self._mended(figures.split()))
        yield words.with_joined_cells(figures, articles=True)
        yield words.with_number_words(text)
        yield " ".join(self.terms(text))

    def _read_loosely(self, text: str) -> str | None:
        """The game's reader says which words it could not use. They are left out, unless they could be a move's."""
        for _ in range(3):
            move, unread = self._try(text)
            if move or not unread or self.terms(" ".join(unread)):
                return move
            # An "I" goes with its verb, or it would be left to name a piece.
            spare = "|".join(rf"\b(?:i )?{word}\b" if word.isalnum() else re.escape(word) for word in unread)
            text = re.sub(spare, " ", text)
        return None

    def _try(self, text: str) -> tuple[str | None, Sequence[str]]:
        text = text.strip()
        if text not in self._tried and text and len(self._tried) < MOST_TRIES:
            try:
                read = self.game.read(self.seat, text)
                self.game.play(self.seat, read, None)
                move = str(read)
                self._tried[text] = move, ()
            except Refusal as refusal:
                self._tried[text] = None, refusal.unread
        return self._tried.get(text, (None, ()))

    def _by_a_piece(self, text: str) -> str | None:
        """In "move my wizard to d6", the position says where the wizard stands."""
        terms = self.terms(text)
        cells, names = [word for word in terms if as_cell(word)], [word for word in terms if word in self._pieces]
        if len(cells) != 1 or len(names) != 1:
            return None
        rest = " ".join(word for word in terms if word not in (*cells, *names))
        return self.only_legal(f"{start} {cells[0]} {rest}" for start in self._pieces[names[0]])

    def _among_the_legal(self, text: str) -> str | None:
        """The one legal move that is made of just these words, for a reader that wants them in its own order."""
        terms = sorted(self.terms(text))
        fitting = [move for move in self._legal if terms and sorted(Message(move).words) == terms]
        return fitting[0] if len(fitting) == 1 else None

    def _is_term(self, word: str) -> bool:
        return _is_figure(word) or (word in self.vocabulary and word not in ("i", "a"))

    def _mended(self, said: Iterable[str]) -> list[str]:
        return [self._spelt_right(word) for word in said]

    def _spelt_right(self, word: str) -> str:
        if len(word) < 4 or not word.isalpha() or word in self.vocabulary or _is_filler(word):
            return word
        near = [known for known in self.vocabulary if abs(len(known) - len(word)) < 3 and known[0] == word[0]]
        close = get_close_matches(word, near, 2, 0.8)
        return close[0] if len(close) == 1 else word


def _is_figure(word: str) -> bool:
    return as_cell(word) is not None or as_number(word) is not None


def _is_filler(word: str) -> bool:
    return word in SMALL_WORDS or word in words.CASUAL
