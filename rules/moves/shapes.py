"""What a move may look like: a word, a number, a cell, one of these, several of those, parts in turn, or free text.

A shape reads more than it offers. Any cell fits `Cells`, so that the game can say what is wrong with it, while the
cells that it offers make the list of legal moves. With `only`, whatever is not offered is refused for the game.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Literal, NamedTuple, Self

from rules.cells import Cell
from rules.events import Illegal
from rules.wording import counted, listed

Offer = Iterable[Any] | Callable[[], Iterable[Any]]
"""A function is called only when the moves are listed, which a replay never does."""
Synonyms = Mapping[str, str | Callable[[re.Match[str]], str]]
PartKind = Literal["cell", "number", "word", "verb", "name", "text", "joiner"]

ARTICLES = ("a", "an", "the", "my")
PREPOSITIONS = ("on", "at", "in", "to", "into", "onto")
NOTHING = "none"
"""The canonical text of several of which there are none."""
MOST_NAMED_IN_A_FAULT = 12


class Filled(NamedTuple):
    """A shape, filled in by some text."""

    build: Callable[[], Any]
    """Makes the value. It may raise a Refusal, so it is called only once the whole text fits."""
    words: tuple[str, ...] = ()
    """In canonical form."""
    kinds: tuple[PartKind, ...] = ()
    """What was really written, in order."""
    faults: tuple[str, ...] = ()
    """How it falls outside what is offered."""
    miscounts: tuple[str, ...] = ()

    @staticmethod
    def of(build: Callable[[], Any], parts: Iterable[Filled]) -> Filled:
        fields = list(zip(*parts, strict=True))[1:]
        return Filled(build, *(sum(each, ()) for each in fields))


ABSENT = Filled(lambda: None)


class MoveShape:
    def children(self) -> Sequence[MoveShape]:
        return ()

    def walk(self) -> Iterator[MoveShape]:
        yield self
        for child in self.children():
            yield from child.walk()


class Leaf(MoveShape):
    """One word, number or cell. `after` are the joining words that may stand before it, as "on" does before a cell."""

    what: str

    def __init__(self, offered: Offer, only: bool, after: Sequence[str]) -> None:
        self._offered, self.only, self.after = offered, only, after

    @cached_property
    def offered(self) -> Sequence[Any]:
        given = self._offered() if callable(self._offered) else self._offered
        return given if isinstance(given, range) else list(given)

    @cached_property
    def _offered_set(self) -> Any:
        return self.offered if isinstance(self.offered, range) else set(self.offered)

    def offering(self, offered: Offer) -> Self:
        """The same shape, of which just these can be played now."""
        other = copy(self)
        other._offered = offered
        for name in ("offered", "_offered_set"):
            vars(other).pop(name, None)
        return other

    def choices(self) -> str:
        """What is offered, in words, or nothing if that would be long."""
        distinct = list(dict.fromkeys(self.offered))
        return listed(distinct, "or") if len(distinct) <= MOST_NAMED_IN_A_FAULT else ""

    def filled(self, found: Any) -> Filled:
        raise NotImplementedError

    def _filled(self, found: Any, value: Any, kind: PartKind) -> Filled:
        if self.only and found not in self._offered_set:
            word = Unoffered(found)
            word.leaf = self
            return Filled(lambda: value, (word,), (kind,), (self.refusal_of(word),))
        return Filled(lambda: value, (str(found),), (kind,))

    def refusal_of(self, word: str) -> str:
        return f"{word} cannot be chosen now." + (f" Choose {choices}." if (choices := self.choices()) else "")


class Unoffered(str):
    """A word of a move that its leaf reads but does not offer."""

    leaf: Leaf


class Cells(Leaf):
    what = "cell"

    def __init__(
        self,
        offered: Offer = (),
        *,
        only: bool = False,
        after: Sequence[str] = PREPOSITIONS,
        value: Callable[[Cell], Any] | None = None,
    ) -> None:
        """`value` turns the cell into what the game is given."""
        super().__init__(offered, only, after)
        self._value = value

    def filled(self, found: Cell) -> Filled:
        return self._filled(found, self._value(found) if self._value else found, "cell")


class Numbers(Leaf):
    def __init__(
        self,
        offered: Offer = (),
        *,
        what: str = "number",
        only: bool = False,
        after: Sequence[str] = (),
        may_be_negative: bool = False,
    ) -> None:
        super().__init__(offered, only, after)
        self.what, self.may_be_negative = what, may_be_negative

    def choices(self) -> str:
        numbers = self.offered if isinstance(self.offered, range) else sorted(set(self.offered))
        is_a_run = len(numbers) > 3 and numbers[-1] - numbers[0] + 1 == len(numbers)
        return f"{numbers[0]} to {numbers[-1]}" if is_a_run else super().choices()

    def filled(self, found: int) -> Filled:
        return self._filled(found, found, "number")


class Words(Leaf):
    """One of some words or names, each in its canonical spelling. Given as a mapping, each stands for its value."""

    def __init__(
        self,
        known: Iterable[str] | Mapping[str, Any],
        also: Mapping[str, str] | None = None,
        *,
        what: str = "",
        kind: Literal["word", "verb", "name", "joiner"] = "word",
        may_be_cut: bool = False,
        may_be_left_out: bool = False,
        only: bool = False,
        after: Sequence[str] = ARTICLES,
    ) -> None:
        """`also` gives other spellings, each with the canonical one, and `what` a noun for the help.

        A `verb` may follow "I". A `name` is no everyday word, so it is a move even in "Squava please". A word that
        `may_be_cut` is known by any prefix that is unique.
        """
        self.values = dict(known) if isinstance(known, Mapping) else {word: word for word in known}
        super().__init__(self.values, only, after)
        self.spellings = {word: word for word in self.values} | dict(also or {})
        self.what, self.kind, self.may_be_cut, self.may_be_left_out = what, kind, may_be_cut, may_be_left_out
        self.never_cut_to: Container[str] = ()
        """Words of the game that mean something else, though these begin with them."""
        self.lookups: dict[str, Any] = {}
        """The readers' indexes of the spellings, which every `offering` of these words shares."""

    def filled(self, found: str) -> Filled:
        return self._filled(found, self.values[found], self.kind)


def word(canonical: str, *also: str, **options: Any) -> Words:
    """Exactly that word, or another spelling of it."""
    return Words([canonical], dict.fromkeys(also, canonical), **options)


def verb(canonical: str, *also: str, **options: Any) -> Words:
    return word(canonical, *also, kind="verb", **{"after": (), **options})


def link(first: str, *others: str, **options: Any) -> Words:
    """A word that only ties two parts together, as "with" does. A proposal never turns on it."""
    return word(first, *others, kind="joiner", **{"after": (), **options})


class Text(MoveShape):
    """Any words, as written. It may only stand last."""

    @staticmethod
    def filled(found: str) -> Filled:
        return Filled(lambda: found, (found,), ("text",))


class OneOf(MoveShape):
    def __init__(self, *options: MoveShape | None) -> None:
        """None stands for an option that there is not just now."""
        self.options = [option for option in options if option]

    def children(self) -> Sequence[MoveShape]:
        return self.options


class Parts(MoveShape):
    """Each part in turn. A player may write them in any order that leaves one reading, unless they are `in_order`."""

    def __init__(self, *parts: MoveShape, make: Callable[..., Any] | None = None, in_order: bool = False) -> None:
        """`make` is given each part's value, but for the `Joining` ones. Without it, the value is their tuple."""
        self.parts, self.make, self.in_order = parts, make, in_order

    def children(self) -> Sequence[MoveShape]:
        return self.parts

    def filled(self, parts: Sequence[Filled]) -> Filled:
        def build() -> Any:
            pairs = zip(self.parts, parts, strict=True)
            values = [part.build() for shape, part in pairs if not isinstance(shape, Joining)]
            return self.make(*values) if self.make else tuple(values)

        return Filled.of(build, parts)


class Several(MoveShape):
    """A list, in the order typed. With `stock`, none may be named more often than that counts its canonical text."""

    order_matters = False
    """Whether the same members in another order are another move, and so are listed too."""

    def __init__(
        self, each: MoveShape, least: int, most: int | None = None, stock: Mapping[str, int] | None = None
    ) -> None:
        self.each, self.least, self.most, self.stock = each, least, least if most is None else most, stock

    def children(self) -> Sequence[MoveShape]:
        return (self.each,)

    def filled(self, members: Sequence[Filled]) -> Filled:
        whole = Filled.of(lambda: [member.build() for member in members], members)
        if not members:
            whole = whole._replace(words=(NOTHING,), kinds=("word",))
        if not self.least <= len(members) <= self.most:
            noun = (self.each.what if isinstance(self.each, Leaf) else "") or "choice"
            fewest = "" if self.least == self.most else f"{self.least} to "
            miscount = f"This needs {fewest}{counted(self.most, noun)}, and it names {len(members) or 'none'}."
            whole = whole._replace(miscounts=(*whole.miscounts, miscount))
        if self.stock is not None:
            named = Counter(" ".join(member.words) for member in members)
            repeated = (text for text, count in named.items() if count > self.stock.get(text, count))
            whole = whole._replace(faults=(*whole.faults, *(f"{text} is named too often." for text in repeated)))
        return whole


class Around(MoveShape):
    """A shape that says something about another."""

    def __init__(self, inner: MoveShape) -> None:
        self.inner = inner

    def children(self) -> Sequence[MoveShape]:
        return (self.inner,)


class Maybe(Around):
    """A part that may be left out, and is then None."""


class Typed(Around):
    """Another way in which players write a move. It is never canonical text, so a replay does not know it."""


class Mistaken(Typed):
    """A move of the other role. It is read only so as to say why it is illegal, and is never proposed."""

    def __init__(self, inner: MoveShape, why: str, rule: str) -> None:
        def refuse(_: Any) -> None:
            raise Illegal(why, rule)

        super().__init__(Parts(inner, make=refuse))


class Unlisted(Around):
    """A claim or a challenge: a move that is left out of the list of legal moves."""


class Joining(Maybe):
    """A word of the game's own sentences that changes nothing, as "stone" does in "a stone on c3"."""

    def __init__(self, first: str, *others: str, is_verb: bool = False) -> None:
        super().__init__(Typed((verb if is_verb else word)(first, *others)))


def joined(shape: MoveShape, *joining: Joining) -> MoveShape:
    """The shape, with room around it for these words."""
    return Parts(*joining, shape, make=lambda value: value)


@dataclass(frozen=True)
class ChosenMove:
    """A move that is only its value, with its canonical text."""

    value: Any = field(compare=False)
    text: str

    def __str__(self) -> str:
        return self.text


class AsChosen(Around):
    """Gives a `ChosenMove`, whose canonical text is the parts in order, parted by spaces."""

    own_words: Container[str] = ()
    """The game's words, even those that are not offered just now. None of them stands in for another."""

    @staticmethod
    def filled(inner: Filled) -> Filled:
        return inner._replace(build=lambda: ChosenMove(inner.build(), " ".join(inner.words)))


class WithSynonyms(Around):
    """A game's own loose words. They never play a move, and only help to propose one."""

    def __init__(
        self,
        inner: MoveShape,
        synonyms: Synonyms | None = None,
        describe: Callable[[Any], Iterable[object]] | None = None,
        loose_form: MoveShape | None = None,
    ) -> None:
        """`synonyms` are patterns of whole words, in small letters, each with the plain words to put in its place.

        `describe` gives what else is true of a move, in the words that the synonyms lead to: its piece, say, or its
        direction. `loose_form` is one more way to write a move, which is too unsure to be played.
        """
        super().__init__(inner)
        self.synonyms, self.describe, self.loose_form = synonyms or {}, describe, loose_form


class WithRandomPlay(Around):
    """For a step whose legal moves are too slow to list, or too many to meet the interesting ones by chance."""

    def __init__(self, inner: MoveShape, improvise: Callable[[Random], str]) -> None:
        """`improvise` gives the canonical text of some legal move. It must stand outside every other shape."""
        super().__init__(inner)
        self.improvise = improvise


@dataclass(frozen=True)
class OwnNotation(MoveShape):
    """Moves that no shape fits, such as sums, and that the game reads for itself. It stands alone, and in no shape."""

    parse: Callable[[str], Any]
    """Canonical text as a move, or a Refusal. A replay uses this alone."""
    read: Callable[[str], Any]
    """A message, less its decoration and frame, as a move; or a Refusal. It must pass over no word."""
    words: Callable[[], Iterable[str]] = tuple
    """The words that a move may be written with, beyond those of its canonical text."""
    rephrase: Callable[[str], Iterable[str]] = lambda text: ()
    """The moves that loose words, in small letters, could mean, each as `parse` takes it."""
    improvise: Callable[[Random], str] | None = None
    """Some legal move, where listing them all would be slow."""
    has_several_actions: bool = False
    """Whether a part of a message can be a legal move by itself. Only `rephrase` then proposes one."""
