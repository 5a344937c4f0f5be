"""A bag of words, for a plug-in or a notation that reads its own moves.

It takes from a `Message` the words, cells and numbers that its move needs, then calls `done`, which refuses the message
if any but a small word is left. `exact` then sees to it that no small word could have mattered.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from rules.cells import Cell
from rules.events import Ambiguous, Unreadable
from rules.moves.spelling import MOVING_VERBS, SMALL_WORDS, nearest, with_latin_cells
from rules.moves.tokens import as_cell, folded, split_cells, undecorated, without_apostrophes
from rules.wording import counted, listed

T = TypeVar("T")


_SUBJECT = re.compile(rf"(?<![^\W_])i[\s*_]+(?=(?:{MOVING_VERBS.replace(' ', '|')}|cover)(?![^\W_]))")
# On its own, "do" may be short for "down".
_WILL_DO = re.compile(r"(?<![^\W_])(?:ill|i will|lets)[\s*_]+do(?![^\W_])")
_SEPARATORS = r"\s_*,.;:!()\[\]\"'“”„‚‘’«»‹›「」&°>=→⇒⟶➡➜\-‐‑‒–—―−"
# A word, a minus sign (which is no mere dash), or any symbol that is not a separator.
_TOKEN = re.compile(rf"[^\W_]+|(?<![^\s(,])[-−](?=\d+(?![a-z\d]))|[^{_SEPARATORS}]")


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    # The subject goes with its verb, so that "I play" never names a piece called I.
    plain = _SUBJECT.sub("", _WILL_DO.sub("", without_apostrophes(folded(undecorated(text)))))
    return tuple(part for word in _TOKEN.findall(plain) for part in split_cells("grey" if word == "gray" else word))


def as_number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else None


def named_twice(things: Sequence[object], noun: str = "") -> list[str]:
    """A fault for each thing that is repeated."""
    return [f"{noun} {thing} is named twice.".lstrip() for thing in dict.fromkeys(things) if things.count(thing) > 1]


class Names(Generic[T]):
    """Things that a player may name, whole or by a unique prefix. Several names may mean one thing."""

    def __init__(self, what: str, meanings: Mapping[str, T]) -> None:
        self.what = what
        self.meanings = {"".join(_words(name)): meaning for name, meaning in meanings.items()}
        self.spellings = {"".join(_words(name)): name for name in meanings}
        self._by_prefix: dict[str, dict[T, str]] = {}
        for key, meaning in self.meanings.items():
            for end in range(1, len(key) + 1):
                self._by_prefix.setdefault(key[:end], {}).setdefault(meaning, self.spellings[key])

    @staticmethod
    def of(what: str, names: Iterable[str]) -> Names[str]:
        return Names(what, {name: name for name in names})

    def fitting(self, letters: str) -> dict[T, str]:
        """What these letters could mean, each with its name."""
        if letters in self.meanings:
            return {self.meanings[letters]: self.spellings[letters]}
        return self._by_prefix.get(letters, {})

    def choices(self) -> list[str]:
        return list({meaning: self.spellings[key] for key, meaning in reversed(self.meanings.items())}.values())[::-1]


class _Naming(NamedTuple):
    start: int
    end: int
    letters: str


class Message:
    """The words of a message that have not yet been taken. Take names before cells, and cells before numbers."""

    def __init__(self, text: str | Iterable[str]) -> None:
        self.words = list(_words(text) if isinstance(text, str) else text)
        self._said = tuple(self.words)
        self._takes_cells = False
        self._faults: list[str] = []
        self._expected: list[str] = []

    def has(self, *keywords: str) -> bool:
        """Take one of these exact words, if it is there."""
        self._expected += keywords
        found = next((word for word in self.words if word in keywords), None)
        if found is not None:
            self.words.remove(found)
        return found is not None

    def split(self, *keywords: str) -> Message | None:
        """Take the first of these words and all that follows it; answer with what followed."""
        self._expected += keywords
        at = next((i for i, word in enumerate(self.words) if word in keywords), None)
        if at is None:
            return None
        self.words, after = self.words[:at], self.words[at + 1 :]
        return Message(after)

    def skip(self, *small_words: str) -> None:
        """Drop words that cannot change a move in this game."""
        self.words = [word for word in self.words if word not in small_words]

    def cells(self, count: int | None = None) -> list[Cell]:
        """Take every cell. With `count`, any other number of them is a fault."""
        self._takes_cells = True
        found = [cell for word in self.words if (cell := as_cell(word))]
        self.words = [word for word in self.words if not as_cell(word)]
        self._count(found, count, "cell")
        return found

    def cell(self) -> Cell:
        """Take the one cell that is all that remains of the message."""
        found = self.cells(1)
        self.done()
        return found[0]

    def numbers(self, count: int | None = None) -> list[int]:
        found = [number for word in self.words if (number := as_number(word)) is not None]
        self.words = [word for word in self.words if as_number(word) is None]
        self._count(found, count, "number")
        return found

    def all(self, names: Names[T]) -> list[T]:
        """Take everything that is named, in order. A small word counts only as a whole name."""
        return self._take(names, [n for n in self._namings(names) if self._firm(n) or n.letters in names.meanings])

    def maybe(self, names: Names[T]) -> T | None:
        """Take the one thing that is named, if any is."""
        namings = self._namings(names)
        return self._single(names, [n for n in namings if self._firm(n)] or self._whole(names, namings))

    def one(self, names: Names[T]) -> T:
        """Take the one thing that is named, or refuse."""
        found = self.maybe(names)
        if found is None:
            # Only now may a small word be a prefix, as `go` is of Goliath.
            found = self._single(names, [n for n in self._namings(names) if len(n.letters) > 1])
        if found is None:
            self.fault(f"Name {names.what}: {listed(names.choices(), 'or')}.")
            self.cells(), self.numbers()
            raise self._refusal()
        return found

    def fault(self, text: str) -> None:
        """Note a fault, to be refused with the others by `done`."""
        self._faults.append(text)

    def done(self) -> None:
        if self._faults or not SMALL_WORDS.issuperset(self.words):
            raise self._refusal()

    def _refusal(self) -> Unreadable:
        left = list(dict.fromkeys(word for word in self.words if word not in SMALL_WORDS))
        faults = [f"Could not read {listed(f'“{word[:30]}”' for word in left[:6])}."] if left else []
        meant = [guess for word in left[:6] if (guess := self._suggest(word))] + self._parted_cells()[:6]
        return Unreadable(" ".join(faults + ([f"Did you mean {listed(meant)}?"] if meant else []) + self._faults))

    def _parted_cells(self) -> list[str]:
        """The cells that were written with a space in them, as `c 3` is."""
        left = set(self.words) - {"i"} if self._takes_cells else set()
        pairs = [(first, second) for first, second in pairwise(self._said) if first in left and second in left]
        lettered = [pair for pair in pairs if pair[0].isalpha() and pair[1].isdigit()]
        cells = (as_cell(first + second) for first, second in lettered or pairs if first.isalpha() != second.isalpha())
        return [str(cell) for cell in dict.fromkeys(cells) if cell and cell.row >= 0]

    def _suggest(self, word: str) -> str | None:
        if not word.isascii() and (cell := as_cell(with_latin_cells(word))):
            return f"{cell} (in Latin letters)"
        return nearest(word, tuple(self._expected))

    def _count(self, found: list[T], count: int | None, noun: str) -> None:
        if count is not None and len(found) != count:
            has = f"{len(found)} ({listed(found[:8])})" if found else "none"
            self.fault(f"This needs {counted(count, noun)}, and it names {has}.")

    def _namings(self, names: Names[T]) -> list[_Naming]:
        self._expected += names.spellings.values()
        found, start = [], 0
        while start < len(self.words):
            end, letters = start, ""
            while end < len(self.words) and names.fitting(letters + self.words[end]):
                end, letters = end + 1, letters + self.words[end]
            # A cell or a number is a name only when it is the whole of one.
            is_figure = end == start + 1 and (as_cell(letters) or letters.isdigit()) and letters not in names.meanings
            if letters and not is_figure:
                found.append(_Naming(start, end, letters))
            start = max(end, start + 1)
        return found

    def _firm(self, naming: _Naming) -> bool:
        return not SMALL_WORDS.issuperset(self.words[naming.start : naming.end])

    def _whole(self, names: Names[T], namings: list[_Naming]) -> list[_Naming]:
        return [naming for naming in namings if naming.letters in names.meanings]

    def _single(self, names: Names[T], namings: list[_Naming]) -> T | None:
        found = self._take(names, namings)
        if len(set(found)) > 1:
            both = listed(dict.fromkeys(name for n in namings for name in names.fitting(n.letters).values()))
            raise Ambiguous(f"This names {both}, but it needs just {names.what}.")
        return found[0] if found else None

    def _take(self, names: Names[T], namings: list[_Naming]) -> list[T]:
        fits = [(naming.letters, names.fitting(naming.letters)) for naming in namings]
        if doubts := [f"“{letters}” could be {listed(fit.values(), 'or')}." for letters, fit in fits if len(fit) > 1]:
            raise Ambiguous(" ".join(dict.fromkeys(doubts)))
        for naming in reversed(namings):
            del self.words[naming.start : naming.end]
        return [next(iter(fit)) for _, fit in fits]
