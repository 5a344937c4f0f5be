"""Finds, in order, the cells and the names in an arrangement. The host chose the names, so they may hold anything."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.cells import Cell
from rules.events import Ambiguous, Illegal, Unreadable
from rules.moves.message import Message, Names
from rules.moves.spelling import COMMON_WORDS, nearest
from rules.moves.tokens import as_cell, folded, tokens
from rules.wording import listed

MOST_QUOTED = 8
JOINING_WORDS = frozenset(("on", "at", "in", "to", "the", "my", "and", "|", "/"))
"""Each may stand before a name or a cell."""


def spoken(name: str) -> str:
    """The letters and digits of a name, which are all that a player must type. A name without any is its symbols."""
    return "".join(Message("".join(filter(str.isalnum, folded(name))) or name).words)


@dataclass(frozen=True)
class Stray:
    """Words that fit no name, or several."""

    words: str
    fits: tuple[str, ...] = ()


Term = Cell | str | Stray


class Vocabulary:
    def __init__(self, names: Iterable[str]) -> None:
        self._meanings = {spoken(name): name for name in names}
        self._names = Names("a name", self._meanings)
        # These would otherwise be taken for markup, a mention or the end of an entry.
        marked = {folded(name): key for key, name in self._meanings.items() if not name.replace(" ", "").isalnum()}
        either = "|".join(map(re.escape, sorted(marked, key=len, reverse=True))) or "(?!)"
        self._marked, self._marked_pattern = marked, re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])")

    def plain(self, text: str) -> str:
        """The text without case or accents, and without the marks inside names."""
        return self._marked_pattern.sub(lambda found: self._marked[found[0]], folded(text))

    def terms(self, text: str, eager: bool = False) -> list[Term]:
        """An everyday word is a name only if it is the whole of one or, when `eager`, if it begins one."""
        words, found, start = tokens(text), list[Term](), 0
        while start < len(words):
            end = self._end_of_name(words, start, eager)
            if end > start:
                fits = list(self._names.fitting("".join(words[start:end])))
                found.append(fits[0] if len(fits) == 1 else Stray(" ".join(words[start:end]), tuple(fits)))
            elif words[start] not in JOINING_WORDS or start + 1 == len(words):
                found.append(as_cell(words[start]) or Stray(words[start]))
            start = max(end, start + 1)
        return found

    def _end_of_name(self, words: Sequence[str], start: int, eager: bool) -> int:
        end, letters = start, ""
        for at in range(start, len(words)):
            letters += words[at]
            if not self._names.fitting(letters):
                break
            is_everyday = words[at] in COMMON_WORDS and not (eager and len(letters) > 1)
            if letters in self._meanings or not (is_everyday or as_cell(words[at]) or letters.isdigit()):
                end = at + 1
        return end

    def is_name(self, word: str) -> bool:
        return word in self._meanings

    def guess(self, stray: Stray) -> str | None:
        """The one name that has this as a later word or, if none has, the closest."""
        if holders := [name for name in self._meanings.values() if stray.words in Message(name).words[1:]]:
            return holders[0] if len(holders) == 1 else None
        return self._meanings.get(nearest(stray.words, tuple(self._meanings)) or "")

    def refuse_any(self, terms: Iterable[Term], faults: Iterable[str], rule: str | None = None) -> None:
        """One refusal for the stray words and these faults, if there are any. With `rule`, the faults break it."""
        strays = list(dict.fromkeys(term for term in terms if isinstance(term, Stray)))
        unknown, unclear = ([stray for stray in strays if bool(stray.fits) is fits] for fits in (False, True))
        said = []
        if unknown:
            said.append(f"Could not read {listed(f'“{stray.words[:30]}”' for stray in unknown[:MOST_QUOTED])}.")
        if meant := dict.fromkeys(filter(None, map(self.guess, unknown[:MOST_QUOTED]))):
            said.append(f"Did you mean {listed(meant)}?")
        said += [f"“{stray.words}” could be {listed(stray.fits, 'or')}." for stray in unclear[:MOST_QUOTED]]
        if not (message := " ".join(dict.fromkeys([*said, *faults]))):
            return
        if unclear and not unknown:
            raise Ambiguous(message)
        raise Illegal(message, rule) if rule and not unknown else Unreadable(message)


def cells_in(terms: Iterable[Term]) -> list[Cell]:
    return [term for term in terms if isinstance(term, Cell)]


def names_in(terms: Iterable[Term]) -> list[str]:
    return [term for term in terms if isinstance(term, str)]
