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
from rules.moves.shapes import (
    ARTICLES,
    PREPOSITIONS,
    AsChosen,
    Filled,
    MoveShape,
    OwnNotation,
    PartKind,
    Text,
    Unoffered,
    Words,
)
from rules.moves.spelling import nearest, with_latin_cells, without_decorative_emoji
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
from rules.seats import PLACEHOLDER, SEATS, Pair, Seat
from rules.wording import listed

ChatNames = Pair[Sequence[str]]
"""What each player is called in chat."""
NO_NAMES: ChatNames = Pair((), ())

_I_WILL = "i['’]?ll|i will"
_DO = "go with|go for|go|play|place|put|pick|choose|take|move"
_DOING = "(?:i['’]?m|i am) (?:playing|placing|putting|picking|going with)|let['’]?s (?:do|play|go with)"


def _opening(words: str) -> re.Pattern[str]:
    """Markup and extra spaces may stand between the words."""
    spaced_out = words.replace(" ", r"[\s*_]+")
    return re.compile(rf"[\s*_]*(?:{spaced_out})(?![^\W_]|['’])[\s:,]*", re.IGNORECASE)


_OPENINGS: dict[Literal["I do", "I", "do"], re.Pattern[str]] = {
    "I do": _opening(f"(?:{_I_WILL}) (?:{_DO}|do)|i (?:{_DO})|my (?:move|answer|choice|pick)(?: is|(?=[*_]*:))"),
    "I": _opening(f"{_I_WILL}|i"),
    "do": _opening(f"go|play|place|put|pick|move|{_DOING}"),
}
_PLEASE = re.compile(r"[\s,]+(?:please|pls|plz|thanks|thx|ty)[\s.!*_]*\Z", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[,:]|\s[-–—>])\s*\Z")
JOINING_WORDS = frozenset((*ARTICLES, *PREPOSITIONS, *matching.BETWEEN_PARTS, "from", "of", "for"))
MOST_QUOTED = 6
MOST_MERGED = 1000


class _Framing(NamedTuple):
    core: str
    opening: Literal["", "I do", "I", "do"]
    is_bare: bool
    """Whether there is nothing around the core but markup."""
    verb: str = ""
    """The opening's last word."""

    def replaces_a_word(self, shape: MoveShape, filled: Filled) -> bool:
        """Where "move" is a word of the game, "move c3" is not short for "remove c3"."""
        is_short = sum(kind != "joiner" for kind in filled.kinds) < len(filled.words)
        is_own = isinstance(shape, AsChosen) and self.verb in shape.own_words
        return is_own and is_short and self.verb not in map(str.lower, filled.words)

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
    seated = with_seats(shape, text, names)
    if seated != text and (move := _canonical(shape, seated)) is not None:
        return move
    try:
        if mentions(text, names[seat.other]):
            raise Ambiguous("This mentions the other player, so it may be meant for them, and is not taken as a move.")
        return _read_message(shape, seated)
    except Refusal as refusal:
        # Among plain options, a number or a cell that is not offered is still some words.
        may_be_words = refusal.kind in ("unreadable", "ambiguous") or isinstance(shape, AsChosen)
        if not may_be_words or (free := free_text(shape, text, names)) is None:
            raise
    if talk.is_only_talk(text) and not is_confirmed:
        raise Ambiguous("This looks like chat, so it is not taken as a move unless the host confirms it.")
    return free


def free_text(shape: MoveShape, text: str, names: ChatNames = NO_NAMES) -> Any:
    """The move, if the shape ends in free text and the message fits it. The words before that may be in any case."""
    if not any(isinstance(part, Text) for part in shape.walk()):
        return None
    cuts = [0, *(gap.end() for gap in re.finditer(" ", text[:200]))][: matching.MOST_TOKENS_IN_A_NAME]
    starts = ((with_seats(shape, text[:cut], names), text[cut:]) for cut in cuts)
    heads = ((recased(start), rest) for start, rest in starts for recased in (str, str.lower, str.upper, str.title))
    found = (filled for head, rest in heads for filled in strict.readings(shape, head + rest))
    return next((filled.build() for filled in found if "text" in filled.kinds and not filled.faults), None)


def mentions(text: str, names: Sequence[str]) -> bool:
    return any(re.search(rf"@!?{re.escape(folded(name))}(?!\w)", folded(text)) for name in names if "@" in text)


def with_seats(shape: MoveShape, text: str, names: ChatNames) -> str:
    """With seats in place of the players' names, where a player can be chosen."""
    words = (part for part in shape.walk() if isinstance(part, Words))
    if any(PLACEHOLDER.search(str(value)) for part in words for value in part.values.values()):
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
    return the_one(found) if found else None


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
    if _UNFINISHED.search(undecorated(without_decorative_emoji(text))):
        raise Unreadable("This breaks off, so it is not taken as a move.")
    if isinstance(shape, OwnNotation):
        return _read_own(shape, framings)
    miscounted: list[Filled] = []
    for framing in framings:
        found = matching.readings(shape, tokens(framing.core))
        found = [filled for filled in found if not framing.replaces_a_word(shape, filled)]
        if whole := [filled for filled in found if not filled.miscounts and framing.allows(filled.kinds)]:
            return the_one(whole)
        miscounted += [filled for filled in found if filled.miscounts]
    if miscounted:
        raise Unreadable(" ".join(dict.fromkeys((*miscounted[0].miscounts, *miscounted[0].faults))))
    raise why_unread(shape, tokens(without_frames(text)))


def without_frames(text: str) -> str:
    """What is left of a message without its decoration and any frame."""
    return min((framing.core for framing in _framings(text)), key=len)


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
                verb = re.findall("[a-z]+", found[0].lower())[-1:]
                yield _Framing(core[found.end() :], opening, is_bare=False, verb="".join(verb))


def the_one(found: Sequence[Filled]) -> Any:
    """The move that all these readings agree on, or a Refusal."""
    offered = [filled for filled in found if not filled.faults]
    if not offered:
        raise Illegal(_why_not_offered(found), "reading")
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


def _why_not_offered(found: Sequence[Filled]) -> str:
    """Where several options fail at the same word, as a list of steps does, the choices of them all are named."""
    nearest_miss = min(found, key=lambda filled: len(filled.faults))
    alike = [filled.words for filled in found if filled.words == nearest_miss.words]
    has_rivals = any(filled.words == nearest_miss.words and filled.faults != nearest_miss.faults for filled in found)
    for at, word in enumerate(nearest_miss.words if has_rivals else ()):
        leaves = [each.leaf for words in alike if isinstance(each := words[at], Unoffered)]
        if len(leaves) == len(alike):
            can_be_merged = all(type(leaf) is type(leaves[0]) and len(leaf.offered) <= MOST_MERGED for leaf in leaves)
            merged = [each for leaf in leaves for each in leaf.offered] if can_be_merged else []
            return leaves[0].offering(merged).refusal_of(word)
        alike = [words for words in alike if not isinstance(words[at], Unoffered)]
    return " ".join(dict.fromkeys(nearest_miss.faults))


def why_unread(shape: MoveShape, said: Sequence[str], advice: str = "") -> Refusal:
    """The refusal of tokens that do not fit the shape. `advice` takes the place of the shape's own help."""
    words = [part for part in shape.walk() if isinstance(part, Words)]
    used, doubts = set[int](), dict[str, None]()
    for start in range(min(len(said), matching.MOST_TOKENS)):
        named = [pair for leaf in words for pair in matching.names_at(leaf, said, start)]
        end = max((end for _, end in named), default=start)
        if named and start not in used and all(len(names) > 1 for names, reach in named if reach == end):
            names = next(names for names, reach in named if reach == end)
            doubts[f"“{' '.join(said[start:end])}” could be {listed(names[:MOST_QUOTED], 'or')}."] = None
        used.update(range(start, end))
    left = (token for at, token in enumerate(said) if at not in used and token not in (*JOINING_WORDS, DASH))
    unknown = list(dict.fromkeys(t for t in left if not as_cell(t) and as_integer(t) is None))[:MOST_QUOTED]
    if not (unknown or doubts or advice) and (lacking := matching.what_is_lacking(shape, said)):
        return Unreadable(" ".join(["This is not a whole move.", *lacking]))
    spellings = tuple({spelling: None for leaf in words for spelling in leaf.spellings})
    meant = dict.fromkeys(found for token in unknown if (found := _suggestion(token, spellings)))
    sentences = [
        f"Could not read {listed(f'“{token[:30]}”' for token in unknown)}." if unknown else "",
        f"Did you mean {listed(meant)}?" if meant else "",
        *list(doubts)[:MOST_QUOTED],
        "" if unknown or doubts else "This is not a whole move.",
        advice or how_to_write(shape, with_choices=True),
    ]
    return (Ambiguous if doubts and not unknown else Unreadable)(" ".join(filter(None, sentences)))


def _suggestion(token: str, spellings: tuple[str, ...]) -> str | None:
    if not token.isascii() and (cell := as_cell(with_latin_cells(token))):
        return f"{cell} (in Latin letters)"
    return nearest(token, spellings)


def _read_own(notation: OwnNotation, framings: Sequence[_Framing]) -> Any:
    refusals: list[tuple[int, Refusal]] = []
    for framing in framings:
        try:
            move = notation.read(framing.core)
        except Refusal as refusal:
            if refusal.kind not in ("unreadable", "ambiguous"):
                raise
            refusals.append((len(framing.core), refusal))
            continue
        said = tokens(framing.core)
        if said and framing.allows(_own_kinds(said, tokens(str(move)))):
            return move
    if not refusals:
        raise Unreadable("This may be only a remark. Send the move by itself.")
    # A frame is no fault, so the message is refused for what is left without one.
    raise min(refusals, key=lambda pair: pair[0])[1]


def _own_kinds(said: Sequence[str], canonical: Sequence[str]) -> list[PartKind]:
    def kind_of(token: str) -> PartKind:
        if token in JOINING_WORDS and token not in canonical:
            return "joiner"
        return "cell" if as_cell(token) else "verb" if token in talk.VERBS else "word"

    return list(map(kind_of, said))
