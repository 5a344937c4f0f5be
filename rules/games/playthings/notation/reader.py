"""Reads turns and lists of cards as players write them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import dropwhile, takewhile

from rules.cells import Cell
from rules.events import Ambiguous, Refusal, Unreadable
from rules.games.playthings.cards.kinds import Deck
from rules.games.playthings.cards.piles import Cards
from rules.games.playthings.rules.actions import (
    ANY_PIECE,
    MOST_ACTIONS,
    USE_RALLY,
    Action,
    Fault,
    PieceMove,
    Summon,
    Turn,
    Use,
    canonical_turn,
    misplaced,
)
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND
from rules.moves.message import Message, Names
from rules.moves.spelling import SMALL_WORDS
from rules.moves.tokens import as_cell, undecorated
from rules.wording import listed, spaced

Words = list[str]

_MEANING = {
    word: meaning
    for meaning, words in {
        "summon": "summons summoning deploy deploys deploying spawn spawns spawning",
        "move": "moves moving advance advances advancing push pushes pushing slide slides",
        "pay": "pays paying paid discard discards discarding spend spending using discarded sacrifice sacrificing sac "
        "burn burning toss tossing ditch ditching dump dumping",
        "score": "scores scoring",
        "remove": "removes removing",
        "takes": "take taking capture captures capturing kill kills eat eats attack attacks x ×",
        "swap": "swaps swapping switch switches",
        "use": "activate",
        "rally": "rallies",
        "nothing": "free",
        "pass": "skip passes passing",
        "the": "card cards by enemy your their his her opponents jump jumps grow grows goes also next finally "
        "another lastly hop hops",
    }.items()
    for word in words.split()
}
ACTION_WORDS = frozenset(
    word for pair in _MEANING.items() if pair[1] != "the" for word in pair if word not in SMALL_WORDS
)
_SCORING = re.compile(r"\b(?:cash(?:es|ing)?(?: it)? (?:in|out)|for (?:the|a|[1-9]) (?:points?|pts?))\b", re.IGNORECASE)
_PAYING = re.compile(
    r"\b(?:cost|payment):|\buse\b(?! (?:\w+ ){0,2}(?:rally|rewind)\b)(?=(?: [a-z]+){1,6} to (?:summon|move)\b)",
    re.IGNORECASE,
)
# Two cells settle a move, whichever way the player calls it.
_ON_THE_WAY = re.compile(
    r"(?<=[a-h][1-8] )(?:up|down|forward|back|left|right|over|across) (?=to [a-h][1-8])", re.IGNORECASE
)
_KEYWORDS = ("summon", "pay", "score", "remove", "pass", "discard")
_ITEMS = Names("an item", {RALLY_ITEM: RALLY_ITEM, REWIND: REWIND, "time rewind": REWIND})
NUMBERS = {word: n for n, name in enumerate(("one", "two", "three", "four", "five"), 1) for word in (name, str(n))}
_TIMES = re.compile(r"x([1-5])|([1-5])x")
_NUMBERING = re.compile(r"^[\s*_]*(?:action\s*[0-9]{1,2}\b|[0-9]{1,2}:)", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"(?<!\S)(?<!action )([0-9]{1,2})[.)](?=[ \t]+\S)", re.IGNORECASE)
_COMMA = re.compile(r"[,&+]|\.(?=[\s*_])")
_CAPTURE = re.compile(r"(?<=[a-h][1-8])x(?=[a-h][1-8])", re.IGNORECASE)
_CLOSING = re.compile(r"(?:(?<=[\s;,.])|^)[*_]*(?:end(?: of| my)? turn|done)[\s.!*_]*$", re.IGNORECASE)


def read_turn(text: str, deck: Deck) -> Turn | Use:
    return canonical_turn(text, deck) or _as_written(text, deck)


def is_unreadable(move: Turn | Use) -> bool:
    return isinstance(move, Turn) and any(isinstance(a, Fault) and a.kind == "unreadable" for a in move.actions)


@lru_cache(maxsize=64)
def _as_written(text: str, deck: Deck) -> Turn | Use:
    # A numbered list may run along one line.
    unlisted = _ITEM_NUMBER.sub(";", text) if "1" in _ITEM_NUMBER.findall(text) else text
    said, closed = _CLOSING.subn("", undecorated(unlisted))
    lines = (words_of(_NUMBERING.sub("", line), deck) for line in re.split(r"[;\n]", said))
    parts = [part for line in lines if _says_anything(line, deck) for part in _parted(line)]
    if len(parts) == 1 and (item := _item(parts[0])):
        return Use(item)
    actions: list[Action | Fault] = [USE_RALLY] if parts and _item(parts[0]) == RALLY_ITEM else []
    rest = parts[len(actions) : MOST_ACTIONS]
    if (len(rest) == 1 and _is_pass(rest[0])) or (closed and not parts):
        return Turn(tuple(actions))
    actions += [_action_or_fault(words, deck, said) for words in rest]
    if len(parts) > MOST_ACTIONS:
        actions.append(Fault(f"a turn holds at most {MOST_ACTIONS} actions.", "actions"))
    actions = actions or [Fault("Name an action, or write “pass”.", "reading", "unreadable")]
    return Turn(tuple(actions), text if any(isinstance(action, Fault) for action in actions) else "")


def words_of(text: str, deck: Deck) -> Words:
    """Each card's whole name as one word, each keyword in one spelling, and “and” for each comma."""
    words: Words = []
    whole = deck.names.meanings
    for piece in _COMMA.split(_CAPTURE.sub(" x ", _regular(undecorated(text)))):
        typed, start = Message(piece).words, 0
        while start < len(typed):
            ends = range(min(len(typed), start + deck.most_words), start, -1)
            end = next((end for end in ends if "".join(typed[start:end]) in whole), None)
            words.append("".join(typed[start:end]) if end else _plain(typed[start], whole))
            start = end or start + 1
        words.append("and")
    return words[:-1]


def _regular(text: str) -> str:
    text = re.sub(r"\b[wW]/(?![oO]\b)", "with ", _ON_THE_WAY.sub("", text))
    return _PAYING.sub(" pay ", _SCORING.sub(" score ", text))


def _plain(word: str, names: Container[str]) -> str:
    # American spelling has “traveler”.
    spellings = (word.removesuffix("s"), word.removesuffix("s").replace("eler", "eller"))
    return next((name for name in spellings if name in names), _MEANING.get(word, word))


def read_cards(words: Words, names: Names[str]) -> Cards:
    """Cards by name, where “2 pawns” and “pawn x2” are each two."""
    message, cards, count, start = Message([]), list[str](), 0, 0
    for end, word in enumerate([*words, "1"]):
        times = _TIMES.fullmatch(word)
        if word in names.meanings or not (times or word in NUMBERS):
            continue
        part = Message(words[start:end])
        found = part.all(names)
        message.words += part.words
        if count and not found:
            message.fault(f"Name the cards, not just how many ({count}).")
        cards += found[:1] * max(1, count) + found[1:]
        counted_before, count, start = count, int(times[1] or times[2]) if times else NUMBERS[word], end + 1
        follows_a_card = found and end < len(words) and words[end - 1] not in SMALL_WORDS
        if follows_a_card and times and times[1]:
            cards, count = cards + found[-1:] * (count - 1), 0
        elif follows_a_card and start < len(words) and not (times or counted_before):
            raise Ambiguous(f"“{word}” could count the card before it or the one after. Name each card in turn.")
    message.all(names)
    message.done()
    return tuple(cards)


def _says_anything(words: Words, deck: Deck) -> bool:
    return any(word not in SMALL_WORDS or word in deck.names.meanings for word in words)


def cells_of(words: Words) -> list[Cell]:
    return [cell for word in words if (cell := as_cell(word)) and not _TIMES.fullmatch(word)]


def _parted(line: Words) -> list[Words]:
    """A line's actions. A comma, “and” or a verb begins a new one only once the last has all its cells."""
    actions: list[Words] = [[]]
    cells, summons, cells_to_come = 0, False, len(cells_of(line))
    for phrase in _phrases(with_leading_payments_whole(line)):
        more = len(cells_of(phrase))
        if more == 1 and {"place", "put"} & set(phrase) and not {"summon", "from"} & set(phrase):
            phrase.insert(0, "summon")
        only_a_cell = more == 1 and len([word for word in phrase if word not in SMALL_WORDS]) == 1
        complete = cells >= 2 or (cells == 1 and summons and not only_a_cell)
        opens = more or "summon" in phrase or (cells_to_come and ("move" in phrase or phrase[:2] == ["then", "pay"]))
        if (complete or _item(actions[-1])) and (opens or _is_pass(phrase) or _item(phrase)):
            # In “summon a pawn on a2 and a rook on b2”, one verb serves both.
            inherits = summons and more == 1 and not {"summon", "move", "to", "takes", "swap"} & set(phrase)
            actions.append(["summon"] if inherits else [])
            cells, summons = 0, inherits
        actions[-1] += phrase
        cells, cells_to_come, summons = cells + more, cells_to_come - more, summons or "summon" in phrase
    return actions


def with_leading_payments_whole(line: Words) -> Words:
    """The “and” of “discard pawn and rook to summon” parts no actions."""
    words, start = list(line), None
    for at, word in enumerate(line):
        if word == "pay":
            start = at
        elif word in ("summon", "move") or cells_of([word]):
            if start is not None and line[at - 1] == "to" and not cells_of([word]):
                words[start:at] = ["the" if each == "and" else each for each in line[start:at]]
            start = None
    return words


def _phrases(line: Words) -> Iterator[Words]:
    start, has_cell = 0, False
    for at, word in enumerate(line):
        if word in ("and", "then") or (has_cell and word in ("summon", "move")):
            yield line[start:at]
            start, has_cell = at, False
        has_cell = has_cell or bool(cells_of([word]))
    yield line[start:]


def _is_pass(words: Words) -> bool:
    return "pass" in words and all(word in SMALL_WORDS or word in ("pass", "turn", "this") for word in words)


def _item(words: Words) -> str | None:
    """The item that these words use, if they say nothing else. Only “rewind” needs no verb, as no card is one."""
    rest = "".join(word for word in words if word not in SMALL_WORDS and word not in ("use", "pay", "item"))
    fitting = list(_ITEMS.fitting(rest))
    verb = "use" in words or "play" in words
    return fitting[0] if len(fitting) == 1 and (verb or rest.endswith(REWIND)) else None


def _action_or_fault(words: Words, deck: Deck, text: str) -> Action | Fault:
    if item := _item(words):
        return misplaced(item, may_open_turn=item == RALLY_ITEM)
    try:
        return _action(words, deck)
    except Refusal as refusal:
        return Fault(as_typed(refusal, text).message, refusal.rule or "reading", refusal.kind)


def as_typed(refusal: Refusal, text: str) -> Refusal:
    """The refusal, quoting the player's own word wherever `words_of` had put another in its place."""
    said = Message(text).words
    typed = {_MEANING.get(word, word.removesuffix("s")): word for word in reversed(said)}
    for word, phrase in (("score", _SCORING), ("pay", _PAYING)):
        if found := phrase.search(text):
            typed.setdefault(word, found[0])
    own = {word: typed[word] for word in refusal.unread if word not in said and word in typed}
    if "summon" in refusal.unread and "summon" not in typed:
        own["summon"] = "place" if "place" in said else "put"
    for word, spelling in own.items():
        refusal.message = refusal.message.replace(f"“{word}”", f"“{spelling}”", 1)
    refusal.unread = [own.get(word, word) for word in refusal.unread]
    return refusal


def _action(words: Words, deck: Deck) -> Summon | PieceMove:
    if _is_pass(words):
        raise Ambiguous("“pass” is a whole turn, so it cannot go with other actions.")
    summons = "summon" in words
    if not summons and "pay" in words and len(cells_of(words)) == 1 and not {"move", "takes", "swap"} & set(words):
        raise Unreadable("Write “summon”, the card and its cell, and then the payment. Or name a move's two cells.")
    words, paying = payment_apart(words if summons else _removal_as_score(words, deck), summons)
    try:
        action = _summon(words, deck) if summons else _move(words, deck)
    except Refusal as refusal:
        try:
            read_payment(paying, deck)
        except Refusal as second:
            both = Refusal(refusal.kind, f"{refusal.message} {second.message}", refusal.rule)
            both.unread = [*refusal.unread, *second.unread]
            raise both from None
        raise
    return action._replace(pay=read_payment(paying, deck))


def _removal_as_score(words: Words, deck: Deck) -> Words:
    """“remove” is the published word for “score”, unless it is a card's name."""
    if "remove" not in words or "remove" in deck.names.meanings:
        return words
    at = words.index("remove")
    removed = set(takewhile(lambda word: word != "pay", words[at + 1 :])) - {"score"}
    may_be_victim = {"the", "piece", "it"} if "takes" in words else {"the", "piece"}
    if not removed <= SMALL_WORDS - may_be_victim:
        raise Ambiguous("“remove” could mean a score or a capture here. To score, end the move with “score”.")
    return words[:at] + ([] if "score" in words else ["score"]) + words[at + 1 :]


def payment_apart(words: Words, summons: bool) -> tuple[Words, Words | None]:
    """The action's own words, and those from “pay” up to the next verb or cell."""
    start = next((at for at, word in enumerate(words) if word == "pay"), None)
    if start is None and summons and "with" in words[1:]:
        start = words.index("with") if cells_of(words[: words.index("with")]) else None
    if start is None:
        return [word for word in words if word != "nothing"], ["nothing"] if "nothing" in words else None
    paying = list(takewhile(lambda w: w not in ("summon", "move", "score") and not cells_of([w]), words[start + 1 :]))
    return words[:start] + words[start + 1 + len(paying) :], [word for word in paying if word != "pay"]


def read_payment(words: Words | None, deck: Deck) -> Cards | None:
    if words is None:
        return None
    cards = read_cards([word for word in words if word != "nothing"], deck.names_with_rally)
    if bool(cards) == ("nothing" in words):
        raise Unreadable("After “pay”, name the cards. Leave it out, and a payment is found for you.")
    return cards


def _message(words: Words) -> Message:
    message = Message([])
    # Asking for the keywords lets a misspelt one be suggested.
    message.has(*_KEYWORDS)
    message.words = list(words)
    return message


def _summon(words: Words, deck: Deck) -> Summon:
    message = _message(words)
    message.has("summon")
    names, cells = message.all(deck.names), message.cells()
    if len(names) > 1:
        message.fault(f"A summon names one card, and this names {listed(names[:6])}. Put “pay” before a payment.")
    elif not names:
        message.fault("Name the card to summon.")
    if not 1 <= len(cells) <= 2:
        message.fault(f"A summon needs its cell, and this names {listed(cells[:6]) or 'none'}.")
    message.done()
    return Summon(names[0], tuple(sorted(cells)))


def _move(words: Words, deck: Deck) -> PieceMove:
    words, victim = _victim_apart(_mover_first(words), deck)
    message = _message(words)
    scores, names, cells = message.has("score"), message.all(deck.names), message.cells()
    if len(names) > 1:
        message.fault(f"A move names at most its own piece, not {listed(names[:6])}. Put “pay” before a payment.")
    if len(cells) == 1 and len(names) == 1 and SMALL_WORDS.issuperset(message.words):
        summon = "" if {"move", "to"} & set(words) else f" Or did you mean “{Summon(names[0], tuple(cells))}”?"
        message.fault(f"To move the {names[0]} to {cells[0]}, name the cell that it leaves too.{summon}")
    elif len(cells) > 2 and len(cells) % 2 == 0:
        pairs = "; ".join(spaced(cells[at : at + 2]) for at in range(0, len(cells[:10]), 2))
        message.fault(f"Part actions with ; or a new line, as in “{pairs}”.")
    elif len(cells) != 2:
        message.fault(f"A move names two cells, from and to, and this names {listed(cells[:6]) or 'none'}.")
    elif names and len(cells_of(words)) == 2 and _lists_cells(words):
        message.fault("Write “summon” before a card to summon, or “to” between the cells of a move.")
    message.done()
    # “to b4 from b2”
    backwards = "from" in words and len(cells_of(words[: words.index("from")])) == 1
    source, target = reversed(cells) if backwards else cells
    return PieceMove(source, target, scores, None, names[0] if names else "", victim)


def _lists_cells(words: Words) -> bool:
    """As “pawns on a2 and b2” does, which is no move from one to the other."""
    first, second = [at for at, word in enumerate(words) if cells_of([word])][:2]
    return words[first + 1 : second] in (["and"], ["and", "on"]) and words[first - 1] in ("on", "at")


def _mover_first(words: Words) -> Words:
    """“take c3 with b2” and “swap b2 with c3”, each as “b2 takes c3”."""
    verb = next((at for at, word in enumerate(words) if word in ("takes", "swap")), None)
    if verb is None:
        return words
    before, after = words[:verb], words[verb + 1 :]
    if "with" in after:
        first, second = after[: after.index("with")], after[after.index("with") + 1 :]
        if len(cells_of(first)) == len(cells_of(second)) == 1:
            mover, victim = (first, second) if words[verb] == "swap" else (second, first)
            return [*before, *mover, "takes", *victim]
    return [*before, "takes", *after]


def _victim_apart(words: Words, deck: Deck) -> tuple[Words, str]:
    """The words without “takes”, and the piece that is named straight after it."""
    if "takes" not in words:
        return words, ""
    before, after = words[: words.index("takes")], words[words.index("takes") + 1 :]
    rest = list(dropwhile(("with", "the", "a", "an").__contains__, after))
    fitting = list(deck.names.fitting(rest[0])) if rest and rest[0] not in SMALL_WORDS else []
    if len(fitting) == 1 and _says_anything(before, deck):
        return before + rest[1:], fitting[0]
    # Before both cells it may only mean “move”, as in “take b2 to b4”.
    return before + after, ANY_PIECE if cells_of(before) else ""
