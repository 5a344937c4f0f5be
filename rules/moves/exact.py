"""Reads a message of which all is a move: the move itself, or the move inside one of a few whole frames.

No word is ever dropped by itself. Whatever else a message holds, it is refused here, and `proposer` may then guess.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from rules.events import Ambiguous, Illegal, Refusal, Unreadable
from rules.moves import matching, strict, talk
from rules.moves.listing import how_to_write
from rules.moves.shapes import ARTICLES, PREPOSITIONS, Filled, Leaf, MoveShape, OwnNotation, PartKind, Text, Words
from rules.moves.spelling import SMALL_WORDS, nearest, with_latin_cells, without_decorative_emoji
from rules.moves.tokens import (
    DASH,
    LIST_NUMBER,
    QUOTED_LINE,
    SMILEY,
    STRUCK,
    as_cell,
    as_integer,
    folded,
    tokens,
    undecorated,
)
from rules.seats import SEATS, Pair, Seat
from rules.wording import listed

ChatNames = Pair[Sequence[str]]
"""What each player is called in chat."""
NO_NAMES: ChatNames = Pair((), ())

_I_WILL = r"i['’]?ll|i will"
_DO = r"go with|go for|go|play|place|put|pick|choose|take|move"
_FRAME_END = r"(?![^\W_]|['’])[\s:,]*"
_OPENINGS: dict[Literal["I do", "I", "do"], re.Pattern[str]] = {
    "I do": re.compile(
        rf"[\s*_]*(?:(?:{_I_WILL}) (?:{_DO}|do)|i (?:{_DO})"
        rf"|my (?:move|answer|choice|pick)(?: is|(?=[*_]*:))){_FRAME_END}",
        re.IGNORECASE,
    ),
    "I": re.compile(rf"[\s*_]*(?:{_I_WILL}|i){_FRAME_END}", re.IGNORECASE),
    "do": re.compile(rf"[\s*_]*(?:go|play|place|put|pick|move){_FRAME_END}", re.IGNORECASE),
}
_PLEASE = re.compile(r"[\s,]+(?:please|pls|plz|thanks|thx|ty)[\s.!*_]*\Z", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[,;:]|\s[-–—>])\s*\Z")
_JOINING_WORDS = frozenset((*ARTICLES, *PREPOSITIONS, *matching.BETWEEN_PARTS, "from", "of", "for"))
_DOUBT_MARK = re.compile(r"""[?"“”„«»~¿]|\.\.|[:;=<]\w""")
_NO_GAMES_WORD = "zzyzx"
MOST_QUOTED = 6


class _Framing(NamedTuple):
    core: str
    opening: Literal["", "I do", "I", "do"]
    is_bare: bool
    """Whether there is nothing around the core but markup."""

    def allows(self, kinds: Sequence[PartKind]) -> bool:
        """An everyday word or a bare number is played only bare, or where the player says that they do it."""
        if self.opening == "I":
            return kinds[0] == "verb"
        is_everyday = [kind for kind in kinds if kind != "joiner"] in (["word"], ["verb"], ["number"])
        return not is_everyday or self.opening == "I do" or (self.is_bare and "joiner" not in kinds)


def read(shape: MoveShape, text: str, seat: Seat, names: ChatNames = NO_NAMES, is_confirmed: bool = False) -> Any:
    """The move, or a Refusal. Free text that looks like chat is a move only once the host `is_confirmed` of it."""
    if (move := _canonical(shape, text)) is not None:
        return move
    try:
        if mentions(text, names[seat.other]):
            raise Ambiguous("This mentions the other player, so it may be meant for them, and is not taken as a move.")
        return _read_message(shape, with_seats(shape, text, names))
    except Refusal as refusal:
        if refusal.kind not in ("unreadable", "ambiguous") or (free := free_text(shape, text)) is None:
            raise
    if talk.is_only_talk(text) and not is_confirmed:
        raise Ambiguous("This looks like chat, so it is not taken as a move unless the host confirms it.")
    return free


def free_text(shape: MoveShape, text: str) -> Any:
    """The move, if the shape ends in free text and the message fits it. The words before that may be in any case."""
    if not any(isinstance(part, Text) for part in shape.walk()):
        return None
    cuts = [0, *(gap.end() for gap in re.finditer(" ", text[:200]))][: matching.MOST_TOKENS_IN_A_NAME]
    heads = ((recased(text[:cut]), text[cut:]) for cut in cuts for recased in (str, str.lower, str.upper, str.title))
    found = (filled for head, rest in heads for filled in strict.readings(shape, head + rest))
    return next((filled.build() for filled in found if "text" in filled.kinds and not filled.faults), None)


def mentions(text: str, names: Sequence[str]) -> bool:
    return any(re.search(rf"@!?{re.escape(folded(name))}(?!\w)", folded(text)) for name in names if "@" in text)


def with_seats(shape: MoveShape, text: str, names: ChatNames) -> str:
    """With seats in place of the players' names, where a player can be chosen."""
    words = (part for part in shape.walk() if isinstance(part, Words))
    if any(isinstance(value, Seat) for part in words for value in part.values.values()):
        for name, seat in sorted(((n, s) for s in SEATS for n in names[s]), key=lambda pair: -len(pair[0])):
            text = re.sub(rf"(?<![\w@]){re.escape(name)}(?!\w)", seat.value, text, flags=re.IGNORECASE)
    return text


def _canonical(shape: MoveShape, text: str) -> Any:
    """Canonical text is always read, whatever else it looks like."""
    if isinstance(shape, OwnNotation):
        with suppress(Refusal):
            move = shape.parse(text)
            return move if str(move).casefold() == text.casefold() else None
        return None
    found = [filled for filled in strict.readings(shape, text) if "text" not in filled.kinds and not filled.faults]
    return _the_one(found) if found else None


def _read_message(shape: MoveShape, text: str) -> Any:
    if QUOTED_LINE.search(text):
        raise Unreadable("A quotation is not taken as a move. Send the move by itself.")
    if STRUCK.search(text):
        raise Unreadable("Struck-through text is never read. Send the move by itself.")
    move = _read_framed(shape, text)
    if (numbered := LIST_NUMBER.sub(r"\1\2", text)) != text:
        try:
            other = _read_framed(shape, numbered)
        except Refusal:
            return move
        if str(other) != str(move):
            raise Ambiguous(f"This could be {move}, in a numbered list, or {other}.")
    return move


def _read_framed(shape: MoveShape, text: str) -> Any:
    framings = list(_framings(text))
    if _UNFINISHED.search(framings[0].core):
        raise Unreadable("This breaks off, so it is not taken as a move.")
    if isinstance(shape, OwnNotation):
        return _read_own(shape, framings)
    miscounted: list[Filled] = []
    for framing in framings:
        found = matching.readings(shape, tokens(framing.core))
        if whole := [filled for filled in found if not filled.miscounts and framing.allows(filled.kinds)]:
            return _the_one(whole)
        miscounted += [filled for filled in found if filled.miscounts]
    if miscounted:
        raise Unreadable(" ".join(dict.fromkeys((*miscounted[0].miscounts, *miscounted[0].faults))))
    raise _unreadable(shape, min((tokens(framing.core) for framing in framings), key=len))


def _framings(text: str) -> Iterator[_Framing]:
    """The message as it is, and then less each frame that it has."""
    plain = undecorated(text)
    sober = SMILEY.sub(" ", undecorated(without_decorative_emoji(text))).strip()
    yield _Framing(plain, "", is_bare=True)
    for core in dict.fromkeys((sober, _PLEASE.sub("", sober))):
        if core != plain:
            yield _Framing(core, "", is_bare=False)
        for opening, pattern in _OPENINGS.items():
            if found := pattern.match(core):
                yield _Framing(core[found.end() :], opening, is_bare=False)


def _the_one(found: Sequence[Filled]) -> Any:
    offered = [filled for filled in found if not filled.faults]
    if not offered:
        nearest_miss = min(found, key=lambda filled: len(filled.faults))
        raise Illegal(" ".join(dict.fromkeys(nearest_miss.faults)), "reading")
    moves, refusal = {}, None
    for filled in offered:
        try:
            move = filled.build()
            moves[str(move)] = move
        except Refusal as fault:
            refusal = refusal or fault
    if len(moves) > 1:
        raise Ambiguous(f"This could be {listed(list(moves)[:MOST_QUOTED], 'or')}.")
    if refusal and not moves:
        raise refusal
    return next(iter(moves.values()))


def _unreadable(shape: MoveShape, said: Sequence[str]) -> Unreadable:
    leaves = [part for part in shape.walk() if isinstance(part, Leaf)]
    words = [leaf for leaf in leaves if isinstance(leaf, Words)]
    used = {
        at
        for start in range(min(len(said), matching.MOST_TOKENS))
        for leaf in words
        for _, end in matching.names_at(leaf, said, start)
        for at in range(start, end)
    }
    left = (token for at, token in enumerate(said) if at not in used and token not in (*_JOINING_WORDS, DASH))
    unknown = list(dict.fromkeys(t for t in left if not as_cell(t) and as_integer(t) is None))[:MOST_QUOTED]
    spellings = tuple({spelling: None for leaf in words for spelling in leaf.spellings})
    meant = [found for token in unknown if (found := _suggestion(token, spellings))]
    if not unknown and (lacking := matching.what_is_lacking(shape, said)):
        return Unreadable(" ".join(["This is not a whole move.", *lacking]))
    sentences = [
        f"Could not read {listed(f'“{token[:30]}”' for token in unknown)}." if unknown else "This is not a whole move.",
        f"Did you mean {listed(meant)}?" if meant else "",
        how_to_write(shape, with_choices=any(leaf.only for leaf in leaves)),
    ]
    return Unreadable(" ".join(filter(None, sentences)))


def _suggestion(token: str, spellings: tuple[str, ...]) -> str | None:
    if not token.isascii() and (cell := as_cell(with_latin_cells(token))):
        return f"{cell} (in Latin letters)"
    return nearest(token, spellings)


def _read_own(notation: OwnNotation, framings: Sequence[_Framing]) -> Any:
    """A game's own reader may pass over words, so what it read is held to the same rule as a shape."""
    refusal: Refusal | None = None
    for framing in framings:
        try:
            move = notation.read(framing.core)
        except Refusal as fault:
            if fault.kind != "unreadable":
                raise
            refusal = fault
            continue
        said, canonical = tokens(framing.core), tokens(str(move))
        if passed_over := _passed_over(notation, framing.core, canonical):
            quoted = listed(f"“{token[:30]}”" for token in passed_over[:MOST_QUOTED])
            refusal = Unreadable(f"Could not read {quoted} as part of a move.")
        elif said and framing.allows(_own_kinds(said, canonical)):
            return move
    raise refusal or Unreadable("This may be only a remark. Send the move by itself.")


def _passed_over(notation: OwnNotation, text: str, canonical: Sequence[str]) -> list[str]:
    said = tokens(text)
    known = {*canonical, *(token for word in notation.words() for token in tokens(word))}
    dangling = [token for token in said[-1:] if token in _JOINING_WORDS and token not in canonical]
    others = [token for token in said if token not in known and token not in _JOINING_WORDS]
    if others and _reads_anything(notation, text):
        return others
    return [token for token in others if token in SMALL_WORDS or _DOUBT_MARK.match(token) or token in "()"] + dangling


def _reads_anything(notation: OwnNotation, text: str) -> bool:
    try:
        notation.read(f"{text} {_NO_GAMES_WORD}")
    except Refusal:
        return False
    return True


def _own_kinds(said: Sequence[str], canonical: Sequence[str]) -> list[PartKind]:
    def kind_of(token: str) -> PartKind:
        if token in _JOINING_WORDS and token not in canonical:
            return "joiner"
        return "cell" if as_cell(token) else "verb" if token in talk.VERBS else "word"

    return list(map(kind_of, said))
