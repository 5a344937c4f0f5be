"""Reading what is to be submitted, from the setup's `submission` or from a /turn."""

from __future__ import annotations

import re
from difflib import get_close_matches

from rules.events import Ambiguous, Unreadable
from rules.games.freeform.asks import Ask, AskPart, Option, PartKind, place_of, sees_source
from rules.seats import DMO
from rules.table.layout import Layout
from rules.table.reading.words import LONGEST_LABEL, Word, Words, split_commands, trimmed

MOST_OPTIONS = 20
MOST_PARTS = 6
HOW_TO_ASK = (
    "Write text, cell, named cell, cell to cell, number 1-10, card from PILE or amount from COUNTER, with commas "
    "between the parts of a move; or give a choice, such as: amount from chips, or call, or fold."
)

_KINDS: dict[str, PartKind] = {
    "cell to cell": "cell to cell",
    "cell to a cell": "cell to cell",
    "named cell": "named cell",
    "cell": "cell",
    "text": "text",
    "card": "card",
    "amount": "amount",
    "number": "number",
}
_KEYWORDS = ("cell", "cells", "text", "card", "cards", "amount", "number", "named")
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_RANGE = re.compile(r"(?:from )?([0-9]{1,9}) ?(?:-|–|\.\.|to) ?([0-9]{1,9})")
_ENDS_A_WORD = ("", ",", "or", "/")


def ask_in(text: str, layout: Layout) -> Ask:
    lines = list(split_commands(" ".join(text.split())))
    if len(lines) != 1:
        raise Unreadable(HOW_TO_ASK)
    return read_ask(lines[0], layout)


def read_ask(words: Words, layout: Layout) -> Ask:
    ask = Ask(_AskReader(words, layout).options())
    if len(ask.options) > MOST_OPTIONS or any(len(option) > MOST_PARTS for option in ask.options):
        raise Unreadable(f"A submission has at most {MOST_OPTIONS} options, of {MOST_PARTS} parts each.")
    if len(ask.options) == 1 and all(part.is_fixed_word for part in ask.options[0]):
        raise Unreadable(f"“{ask.options[0][0].words[0]}” is no kind of submission. {HOW_TO_ASK}")
    if any(part.kind == "text" for option in ask.options for part in option[:-1]):
        raise Unreadable("Text may only be the last part of a move.")
    if len({tuple(_as_a_player_writes_it(part) for part in option) for option in ask.options}) < len(ask.options):
        raise Unreadable("Two options would be written alike. Begin each with a word, as in: guess named cell.")
    if len(list(ask.parts())) > 1:
        for part in (part for part in ask.parts() if part.kind == "card" and not sees_source(layout, part, DMO)):
            raise Unreadable(f"A player does not see {part.source}, so a card from it must be the whole submission.")
    return ask


def _as_a_player_writes_it(part: AskPart) -> object:
    kind = {"named cell": "cell", "amount": "number"}.get(part.kind, part.kind)
    return kind, part.source if kind == "card" else "", tuple(word.lower() for word in part.words)


class _AskReader:
    """Takes the words from the front, one part at a time."""

    def __init__(self, words: Words, layout: Layout) -> None:
        self.layout = layout
        self.words = [each for word in trimmed(words) for each in _split_at_slashes(word)]

    def options(self) -> tuple[Option, ...]:
        """Options are parted by "or", and their parts by commas. But in "rock, paper or scissors" all are options."""
        options: list[list[list[AskPart]]] = [[self._phrase()]]
        while self.words:
            follows_comma = self._take(",")
            if self._take("or"):
                if not follows_comma:
                    _require_clear_end(options[-1])
                options.append([])
            options[-1].append(self._phrase())
        if all(_is_word(phrase) for option in options for phrase in option) and not _has_slash(options):
            return tuple(tuple(phrase) for option in options for phrase in option)
        return tuple(tuple(part for phrase in option for part in phrase) for option in options)

    def _phrase(self) -> list[AskPart]:
        """What stands before the next comma or "or", such as: raise amount from chips."""
        parts: list[AskPart] = []
        while self._next() not in ("", ",", "or") or (self.words and self.words[0].quoted):
            if parts and self._take("and", "then"):
                continue
            known = self._known_parts()
            if not known and parts and not parts[-1].words and not self.words[0].quoted:
                raise Unreadable(f"Could not read “{self.words[0].text[:40]}”. {HOW_TO_ASK}")
            parts += known or [self._word_part()]
        if not parts:
            raise Unreadable(HOW_TO_ASK)
        return parts

    def _known_parts(self) -> list[AskPart]:
        """A kind of part, which may have a count before it."""
        first = self._next()
        count = int(first) if re.fullmatch("[1-9]", first) else _COUNTS.get(first)
        if not (found := self._kind_at(1 if count else 0)):
            return []
        kind, self.words = found[0], self.words[found[1] :]
        if "cell" in kind and not self.layout.boards:
            raise Unreadable("A cell needs a board, and this table has none.")
        if kind in ("card", "amount"):
            return [self._spending(kind)] * (count or 1)
        return [AskPart(kind, numbers=self._range() if kind == "number" else None)] * (count or 1)

    def _kind_at(self, start: int) -> tuple[PartKind, int] | None:
        """The kind that is named there, and where its name ends."""
        for name, kind in _KINDS.items():
            end = start + len(name.split())
            if self._text(start, end) in (name, f"{name}s"):
                return kind, end
        return None

    def _spending(self, kind: PartKind) -> AskPart:
        if not self._take_after_any_comma("from"):
            raise Unreadable("Write card from PILE or amount from COUNTER. Either may add to PLACE.")
        source = self._stock(kind)
        target = self._stock(kind) if self._take_after_any_comma("to", "into") else ""
        if source == target:
            raise Unreadable(f"It cannot go from {source} to {target}.")
        return AskPart(kind, source, target)

    def _stock(self, kind: PartKind) -> str:
        self._take("the")
        places = self.layout.places(are_piles=kind == "card")
        for end in range(min(3, len(self.words)), 0, -1):
            if place_of(self.layout, name := self._text(0, end), DMO) in places:
                self.words = self.words[end:]
                return name
        raise Unreadable(f"There is no {'pile' if kind == 'card' else 'counter'} called “{self._next()[:40]}”.")

    def _range(self) -> range | None:
        for end in range(min(4, len(self.words)), 0, -1):
            if found := _RANGE.fullmatch(self._text(0, end)):
                if int(found[1]) >= int(found[2]):
                    raise Unreadable("Give the lowest number and then the highest, as in: number 1-10.")
                self.words = self.words[end:]
                return range(int(found[1]), int(found[2]) + 1)
        return None

    def _word_part(self) -> AskPart:
        words = [self._word()]
        while self._take("/"):
            words.append(self._word())
        return AskPart("word", words=tuple(dict.fromkeys(words)))

    def _word(self) -> str:
        """A word of the host's own, or a few that belong together, such as: all in."""
        end = 1 if self.words and self.words[0].quoted else 0
        while not (end and self.words[0].quoted) and self._next(end) not in _ENDS_A_WORD and not self._begins_part(end):
            if self._next(end) == "from":
                raise Unreadable(f"Only a card or an amount comes from somewhere. {HOW_TO_ASK}")
            if close := get_close_matches(self._next(end), _KEYWORDS, 1, 0.8):
                typed = self.words[end].text[:40]
                raise Ambiguous(f"Is “{typed}” meant as {close[0]}? If players are to say it, put it in quotes.")
            end += 1
        word = " ".join(" ".join(each.text for each in self.words[:end]).split())
        word = word if end and self.words[0].quoted else word.removesuffix(".")
        if not 0 < len(word) <= LONGEST_LABEL:
            raise Unreadable(HOW_TO_ASK)
        self.words = self.words[end:]
        return word

    def _begins_part(self, at: int) -> bool:
        is_count = self._next(at) in _COUNTS or self._next(at).isdigit()
        return bool(self._kind_at(at) or (is_count and self._kind_at(at + 1)))

    def _next(self, ahead: int = 0) -> str:
        return self._text(ahead, ahead + 1)

    def _text(self, start: int, end: int) -> str:
        return " ".join(word.bare for word in self.words[start:end]) if end <= len(self.words) else ""

    def _take(self, *keywords: str) -> bool:
        is_there = self._next() in keywords
        self.words = self.words[is_there:]
        return is_there

    def _take_after_any_comma(self, *keywords: str) -> bool:
        if self._next() == "," and self._next(1) in keywords:
            self._take(",")
        return self._take(*keywords)


def _split_at_slashes(word: Word) -> list[Word]:
    return [word] if word.quoted else [word._replace(text=text) for text in re.split("(/)", word.text) if text]


def _is_word(phrase: list[AskPart]) -> bool:
    return len(phrase) == 1 and phrase[0].kind == "word"


def _has_slash(options: list[list[list[AskPart]]]) -> bool:
    return any(len(part.words) > 1 for option in options for phrase in option for part in phrase)


def _require_clear_end(option: list[list[AskPart]]) -> None:
    """In "card from hand, left or right" the words may be other options, or one more part."""
    if _is_word(option[-1]) and not all(map(_is_word, option)):
        word = option[-1][0].words[0]
        raise Ambiguous(
            f"Is “{word}” a move of its own? Then write “, or {word}”. For a choice within a move, write {word}/OTHER."
        )
