"""Reads a turn as players write it. Each action has a shape, and a line is actions in a row."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from rules.cells import Cell
from rules.events import Refusal
from rules.games.playthings.cards.kinds import FLOW, RALLY, Deck
from rules.games.playthings.notation.card_names import card_names, typed_cards
from rules.games.playthings.rules.actions import (
    ANY_PIECE,
    MOST_ACTIONS,
    PASS,
    USE_RALLY,
    Action,
    Fault,
    PieceMove,
    Summon,
    Turn,
    Use,
    misplaced,
)
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND
from rules.moves import exact, matching
from rules.moves.shapes import Cells, Maybe, MoveShape, OneOf, Parts, Several, Words, verb, word
from rules.moves.tokens import as_cell, tokens

HOW_TO_WRITE = "Write an action as “summon knight c2” or “b2 b4”, and then perhaps “pay” and the cards."
MOST_READINGS = 4
_LINKS = ("and", "then", "&", "+")
_COMMA = re.compile(r",|(?<!\.)\.(?=[\s*_])")
_NUMBERING = re.compile(r"^[\s*_]*(?:action\s*[0-9]{1,2}\b|[0-9]{1,2}:)", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"(?<!\S)(?<!action )([0-9]{1,2})[.)](?=[ \t]+\S)", re.IGNORECASE)
_CLOSING = re.compile(r"(?<=[\s;,.])[*_]*(?:end(?: of| my)? turn|done)(?:[\s!*_]|\.(?!\.))*$", re.IGNORECASE)

_SUMMON = verb("summon", "summons", "summoning", "deploy", "spawn", "place")
_MOVE = verb("move", "moves", "moving", "advance", "push")
_TAKES = verb("takes", "take", "captures", "capture", "capturing", "taking", "swaps with", "x", "×")
_PAY = verb("pay", "paying", "discard", "discarding", "spend", "spending", "using", "cost", "payment")
_SCORE = verb("score", "scores", "scoring", "remove", "score it", "remove it", "to score", "remove and score")
_PASS = verb(PASS, "pass this turn", "pass my turn", "pass turn")
_ITEM = OneOf(
    Parts(verb("use"), Words([RALLY_ITEM]), Maybe(word("item")), make=lambda *_: USE_RALLY, in_order=True),
    Parts(Maybe(verb("use")), word(REWIND, "time rewind"), make=lambda *_: Use(REWIND), in_order=True),
)

Read = Action | Fault | str
"""A string is a pass."""


class UnreadTurn(Refusal):
    """A turn of which some action could not be read. The rest can still be enforced."""

    def __init__(self, actions: Sequence[Action | Fault]) -> None:
        first = next(action for action in actions if isinstance(action, Fault))
        super().__init__(first.kind, first.text, first.rule)
        self.actions = actions


def read_turn(text: str, deck: Deck) -> Turn | Use:
    # A numbered list may run along one line.
    unlisted = _ITEM_NUMBER.sub(";", text) if "2" in _ITEM_NUMBER.findall(text) else text
    lines = [_NUMBERING.sub("", line) for line in re.split(r"[;\n]", _CLOSING.sub("", unlisted))]
    said = [each for line in [line for line in lines if tokens(line)][: MOST_ACTIONS + 1] for each in _line(line, deck)]
    if len(said) == 1 and isinstance(said[0], Use):
        return said[0]
    opening = said[:1] if said[:1] == [USE_RALLY] else []
    rest = [] if said[len(opening) :] == [PASS] else said[len(opening) : MOST_ACTIONS]
    actions = [*([USE_RALLY] if opening else []), *map(_in_a_turn, rest)]
    if len(said) > MOST_ACTIONS:
        actions.append(Fault(f"a turn holds at most {MOST_ACTIONS} actions.", "actions"))
    if not said:
        actions.append(Fault("Name an action, or write “pass”.", "reading", "unreadable"))
    if any(isinstance(action, Fault) for action in actions):
        raise UnreadTurn(actions)
    return Turn(tuple(action for action in actions if not isinstance(action, Fault)))


def _in_a_turn(action: Read) -> Action | Fault:
    if isinstance(action, str):
        return Fault("“pass” is a whole turn, so it cannot go with other actions.", "reading", "ambiguous")
    return misplaced(action.item, may_open_turn=action.item == RALLY_ITEM) if isinstance(action, Use) else action


@lru_cache(maxsize=256)
def _line(text: str, deck: Deck) -> list[Read]:
    """The line's actions. If it is not all read, those before the part that is not, and then a fault."""
    clauses = [tokens(clause) for clause in _COMMA.split(text)]
    said = [token for clause in clauses for token in clause]
    if len(said) > matching.MOST_TOKENS:
        return [Fault("This line is too long to read. Give each action a line of its own.", "reading", "unreadable")]
    commas = {sum(map(len, clauses[:count])) for count in range(1, len(clauses))}
    reached: dict[int, list[list[Read]]] = {0: [[]]}
    for at in range(len(said)):
        for before in reached.get(at, ()):
            for action, end in _actions_at(said, at, commas, before, deck):
                ways = reached.setdefault(end, [])
                if [*before, action] not in ways and len(ways) < MOST_READINGS:
                    ways.append([*before, action])
    if len(ways := reached.get(len(said), [])) == 1:
        return ways[0]
    if ways:
        readings = " or ".join(f"“{'; '.join(map(str, way))}”" for way in ways)
        return [Fault(f"This could be {readings}.", "reading", "ambiguous")]
    # What follows may belong to the action before it, as a payment or a "no" does, unless it plainly begins another.
    sure = (at for at, ways in reached.items() if len(ways) == 1 and _begins_an_action(said[at:], at in commas))
    end = max(sure, default=0)
    refusal = exact.why_unread(_shapes(deck)[0], said[end:], HOW_TO_WRITE)
    return [*reached[end][0], Fault(refusal.message, "reading", refusal.kind)]


def _begins_an_action(said: Sequence[str], follows_a_comma: bool) -> bool:
    first = next((token for token in said if token not in _LINKS), "")
    is_a_move = as_cell(first) and len(list(filter(as_cell, said))) > 1 and (follows_a_comma or said[0] in _LINKS)
    return first in (*_SUMMON.spellings, *_MOVE.spellings) or bool(is_a_move)


def _actions_at(
    said: Sequence[str], at: int, commas: set[int], before: Sequence[Read], deck: Deck
) -> Iterator[tuple[Read, int]]:
    start = at
    while start < min(at + 2, len(said) - 1) and said[start] in _LINKS and (at or said[start] == "then"):
        start += 1
    if before and start == at and at not in commas and as_cell(said[at]):
        # Nothing parts "a2 b2 c2 d2" into actions.
        return
    shape, further_summon = _shapes(deck)
    if before and isinstance(before[-1], Summon):
        shape = OneOf(shape, further_summon)
    for filled, end in matching.readings_from(shape, said, start):
        action, cells = filled.build(), [place for place in range(start, end) if as_cell(said[place])]
        # After an action, "b2, c2" may list more cells for it, and is no move.
        if not (before and isinstance(action, PieceMove) and commas & set(range(start + 1, cells[1] + 1))):
            yield action, end


@lru_cache(maxsize=16)
def _shapes(deck: Deck) -> tuple[MoveShape, MoveShape]:
    """Any action; and a summon that shares the verb of the one before it."""
    card, cards = card_names(deck.kind_names), typed_cards((*deck.kinds, RALLY))
    paid = OneOf(cards, Parts(word("nothing", after=()), make=lambda _: []))
    payment = OneOf(_in_order(_PAY, paid, make=lambda _, named: named), Parts(word("for free"), make=lambda _: []))

    def summon_of(placed: tuple[str, Sequence[Cell]], pay: Sequence[str] | None) -> Summon:
        return Summon(placed[0], tuple(sorted(placed[1])), None if pay is None else tuple(pay))

    def placing(cell: Cells) -> MoveShape:
        """Two cells are read for any card, so that the rules can say how many it covers. But "and" makes two pieces."""
        flowing = Words([name for name, kind in deck.kinds.items() if FLOW in kind.traits], may_be_cut=True)
        return OneOf(Parts(card, Several(cell, 1)), _in_order(flowing, Several(cell, 2)))

    summon_payment = Maybe(OneOf(payment, _in_order(word("with", after=()), cards, make=lambda _, named: named)))
    two_cells = _in_order(card, Cells(), Cells(after=()), make=lambda name, *cells: (name, cells))
    summon = _in_order(
        _SUMMON, OneOf(placing(Cells()), two_cells), summon_payment, make=lambda _, where, pay: summon_of(where, pay)
    )
    further = _in_order(
        placing(Cells(after=("on", "at", "in"))), summon_payment, make=lambda where, pay: summon_of(where, pay)
    )
    action = OneOf(summon, _move_shape(card, payment))
    paid_first = _in_order(OneOf(_PAY, verb("use")), cards, word("to", after=()), action, make=_paid_first)
    return OneOf(action, paid_first, _ITEM, _PASS), further


def _move_shape(card: Words, payment: MoveShape) -> MoveShape:
    mover = _in_order(Maybe(card), Cells(after=("from", "on", "at")))
    victim = _in_order(Maybe(word("enemy")), card, make=lambda _, name: name)
    taken = _in_order(
        _TAKES, Maybe(victim), Cells(after=("on", "at")), make=lambda _, name, at: (at, name or ANY_PIECE)
    )
    naming = _in_order(_TAKES, OneOf(victim, Words([ANY_PIECE])), make=lambda _, name: name)
    target = _in_order(Cells(after=("to", "onto")), Maybe(naming), make=lambda cell, name: (cell, name or ""))
    journey = OneOf(
        _in_order(
            Maybe(_MOVE), mover, Maybe(verb("moves", "goes")), OneOf(target, taken), make=lambda _, a, __, b: (*a, *b)
        ),
        _in_order(taken, word("with", after=()), mover, make=lambda end, _, start: (*start, *end)),
    )

    def move_of(way: tuple[str | None, Cell, Cell, str], rest: tuple[Any, Any] | None) -> PieceMove:
        (name, source, end, victim), (score, pay) = way, rest or (None, None)
        return PieceMove(source, end, bool(score), None if pay is None else tuple(pay), name or "", victim)

    return _in_order(journey, Maybe(Parts(Maybe(_SCORE), Maybe(payment))), make=move_of)


def _paid_first(_pay: str, cards: Sequence[str], _to: str, action: Summon | PieceMove) -> Summon | PieceMove:
    return action._replace(pay=(*cards, *(action.pay or ())))


def _in_order(*parts: MoveShape, make: Any = None) -> Parts:
    return Parts(*parts, make=make, in_order=True)
