"""The steps before the first turn. Each is a position that holds the game to come, and an edition lists its own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile
from typing import ClassVar, NamedTuple, Self

from rules.events import Ambiguous, Event, Illegal, Unreadable, refuse_any
from rules.game import Prompt, Step, no_penalty
from rules.games.playthings.cards.kinds import HAND, Deck, with_article
from rules.games.playthings.cards.piles import Cards, Pile
from rules.games.playthings.notation.fuzzy_opening import is_content, loose_trades
from rules.games.playthings.notation.reader import as_typed, read_cards, words_of
from rules.games.playthings.rules.actions import PASS
from rules.games.playthings.rules.lateness import PERIOD
from rules.games.playthings.scene import scene_of
from rules.games.playthings.setup.editions import TRADE
from rules.games.playthings.state import State
from rules.moves.message import Message
from rules.moves.shapes import (
    MoveShape,
)
from rules.moves.spelling import SMALL_WORDS
from rules.parts.opening import ORDER
from rules.parts.sealed import Slots, unsealed
from rules.parts.wrapper import Prelude
from rules.scene import Scene
from rules.seats import DMO, EC, SEATS, Seat, View
from rules.setup import Setup
from rules.wording import counted, listed

SEALED_NUMBERS = (2, 3)
TARGETS = (4, 5, 6, 7)
KEEP = "keep"


class TurnOrderChoice(NamedTuple):
    word: str
    cards: Cards = ()

    def __str__(self) -> str:
        return f"{self.word} {', '.join(self.cards)}".strip()


@dataclass(frozen=True, kw_only=True)
class OpeningStep(Prelude[Setup]):
    label: ClassVar[str]

    game: State
    later: tuple[type[OpeningStep], ...]
    due: tuple[Seat, ...]

    @classmethod
    def players(cls, game: State) -> tuple[Seat, ...]:
        return (game.chooser,)

    def opened(self) -> tuple[Self, list[Event]]:
        return self, []

    def answered(self, seat: Seat, game: State, *events: Event) -> Step:
        if due := tuple(other for other in self.due if other is not seat):
            return replace(self, game=game, due=due), events
        step, more = next_step(game, self.later)
        return step, [*events, *more]

    def with_pile(self, pile: Pile) -> State:
        return replace(self.game, table=self.game.table.with_pile(pile))

    def read_choice(self, text: str, verb: str, declining: str, *synonyms: str) -> TurnOrderChoice:
        """The verb and its cards, or the word that declines. `synonyms` decline too."""
        try:
            return self._choice(text, verb, declining, synonyms)
        except Unreadable as unreadable:
            raise as_typed(unreadable, text) from None

    def _choice(self, text: str, verb: str, declining: str, synonyms: tuple[str, ...]) -> TurnOrderChoice:
        deck = self.game.deck
        if text.startswith(f"{verb} ") and set(cards := text[len(verb) + 1 :].split(", ")) <= set(deck.kinds):
            return TurnOrderChoice(verb, tuple(cards))
        # “No redraw” declines, but “no, redraw” does not.
        verbs = "|".join((verb, *_SAME_AS.get(verb, ())))
        refusing = rf"\b{_DOING_WITHOUT} +(?:{verbs})s?\b|\b(?:{verbs}) +(?:none|nothing)\b"
        if verb == "redraw":
            text = _PUTTING_BACK.sub(verb, re.sub(r"(?i)\b(put|shuffle|throw|send) (.+) back\b", r"\1 back \2", text))
        message = Message(words_of(re.sub(refusing, declining, text, flags=re.IGNORECASE), deck))
        if message.has(declining, *synonyms):
            message.skip("all", "hand", "them", "these", "this", "everything", "em", "mine")
            if not SMALL_WORDS.issuperset(message.words):
                raise Unreadable(f"Write “{declining}” alone, or “{verb}” and only the cards to {verb}.")
            return TurnOrderChoice(declining)
        if not message.has(verb, *_SAME_AS.get(verb, ())) and verb != "hand":
            message.all(deck.names)
            message.skip("takes")
            message.fault(f"Write “{declining}”, or “{verb}” and the cards.")
            message.done()
        if verb == "hand":
            message.skip("start", "starting", "opening", "takes")
        return TurnOrderChoice(verb, read_cards(message.words, deck.names))

    def scene(self, view: View) -> Scene:
        return scene_of(self.game, f"Opening: {self.label}", self.due if isinstance(self, Trades) else ())


_SAME_AS = {
    "redraw": ("mulligan", "mull", "reroll", "redrawing", "replace", "return", "pay", "swap"),
    "trade": ("exchange", "swap", "trading", "replace"),
}
_DOING_WITHOUT = r"(?:no need to|no|not|skip(?: the| my)?|won['’]?t|(?:don['’]?t|do not) (?:need|want)(?: to| a)?)"
_PUTTING_BACK = re.compile(r"\b(?:(?:shuffle|put|throw|send) (?:back|away)|get rid of|swap out)\b", re.IGNORECASE)
_REDRAW = "(?:redraw|mulligan|reroll|replace|discard|swap|toss)"
_REDRAW_ALL = re.compile(rf"{_REDRAW} (?:(?:them )?all(?: five| 5| them)?(?: cards)?|everything|(?:whole|entire) hand)")
_ALL_BUT = re.compile(
    rf"{_REDRAW} (?:all|everything) (?:but|except|apart from) (.+)"
    rf"|keep(?:ing)? (.+) {_REDRAW} (?:the rest|rest|the others|everything else)"
)


def _gives_first(text: str, deck: Deck) -> bool:
    """Whether a trade surely names the card to give up first, as “trade for a wizard with my banner” does not."""
    words = words_of(text, deck)
    verb = next(at for at, word in enumerate(words) if word in (TRADE, *_SAME_AS[TRADE]))
    leading = takewhile(SMALL_WORDS.__contains__, words[verb + 1 :])
    turning = {"for", "to", "into"}.intersection(leading) | {"from", "place", "want"}.intersection(words[verb + 1 :])
    return not turning and not Message(words[:verb]).all(deck.names)


def next_step(game: State, steps: tuple[type[OpeningStep], ...]) -> Step:
    if game.outcome:
        return game, []
    if not steps:
        return game.started()
    if not (due := steps[0].players(game)):
        return next_step(game, steps[1:])
    step = steps[0](setup=game.setup, chance=game.chance, revision=game.revision, game=game, later=steps[1:], due=due)
    return step.opened()


def _number(text: str, allowed: tuple[int, ...], what: str, rule: str) -> int:
    spelt = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"}
    message = Message(spelt.get(word, word) for word in Message(text).words)
    message.skip("target", "points", "number", "set", "pts", "goal")
    numbers = message.numbers(1)
    message.done()
    if numbers[0] not in allowed:
        raise Illegal(f"{what} must be {listed(allowed, 'or')}, not {numbers[0]}.", rule)
    return numbers[0]


def _selections(cards: Cards, size: int) -> Iterator[Cards]:
    """Each different way to take so many of these cards, among which like ones stand together."""
    if not size:
        yield ()
    for at, name in enumerate(cards if size else ()):
        if not at or name != cards[at - 1]:
            yield from ((name, *rest) for rest in _selections(cards[at + 1 :], size - 1))


def _too_many(wanted: Cards, owned: Cards, where: str) -> list[str]:
    return [
        f"Your {where} holds {counted(owned.count(name), f'{name} card')}, and this names {count}."
        for name, count in Counter(wanted).items()
        if count > owned.count(name)
    ]


@dataclass(frozen=True, kw_only=True)
class SealedTarget(OpeningStep):
    label = "target"

    slots: Slots[int] = Slots()  # noqa: RUF009

    @classmethod
    def players(cls, game: State) -> tuple[Seat, ...]:
        return SEATS

    def awaited(self) -> Mapping[Seat, Prompt]:
        return dict.fromkeys(self.slots.empty, Prompt("send 2 or 3 in secret", "2", PERIOD))

    def read(self, seat: Seat, text: str) -> int:
        return _number(text, SEALED_NUMBERS, "Your part of the target", "target")

    def play(self, seat: Seat, move: int, took: int | None) -> Step:
        slots, events = self.slots.fill(seat, move)
        dmo, ec = slots.moves
        if dmo is None or ec is None:
            return replace(self, slots=slots, due=slots.empty), events
        told = Event(f"{DMO} chose {dmo} and {EC} chose {ec}, so the target is {dmo + ec}.", "target")
        return self.answered(seat, self.game.aiming_at(dmo + ec), *unsealed([*events, told]))

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        return self, [no_penalty(seat, seat.view)]

    def moves(self, seat: Seat) -> Iterable[int]:
        return SEALED_NUMBERS


class Order(OpeningStep):
    label = "order"

    def awaited(self) -> Mapping[Seat, Prompt]:
        return dict.fromkeys(self.due, ORDER.prompt(PERIOD))

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return ORDER.shape

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        first, event = ORDER.settle(seat, move)
        return self.answered(seat, replace(self.game, turn=first), event)


class Target(OpeningStep):
    label = "target"

    def awaited(self) -> Mapping[Seat, Prompt]:
        return dict.fromkeys(self.due, Prompt("choose a target from 4 to 7", "target 6", PERIOD, is_private=False))

    def read(self, seat: Seat, text: str) -> str:
        self.require_turn(seat)
        return f"target {_number(text, TARGETS, 'The target', 'starter')}"

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        target = int(move.removeprefix("target "))
        return self.answered(
            seat, self.game.aiming_at(target), Event(f"{seat} sets the target at {target}.", "starter")
        )

    def moves(self, seat: Seat) -> Iterable[str]:
        return [f"target {target}" for target in TARGETS]


class Trades(OpeningStep):
    label = "trades"

    @classmethod
    def players(cls, game: State) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if TRADE in game.setup.items_of(seat))

    def awaited(self) -> Mapping[Seat, Prompt]:
        example = next((str(move).lower() for move in self._trades()), PASS)
        return dict.fromkeys(self.due, Prompt("trade a card or pass", example, PERIOD, is_private=False))

    def read(self, seat: Seat, text: str) -> TurnOrderChoice:
        self.require_turn(seat)
        choice = self.read_choice(text, TRADE, PASS, "no")
        if choice.word == TRADE and len(choice.cards) != 2:
            raise Unreadable("A trade names two cards: the one to give up, then the one to get.")
        if choice.cards and text != str(choice) and not _gives_first(text, self.game.deck):
            readings = (f"“trade {old} for {new}”" for old, new in (choice.cards, choice.cards[::-1]))
            raise Ambiguous(f"This could be {listed(readings, 'or')}. Name the card to give up first.")
        return choice

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        return [PASS] if is_content(text, self.game.deck) else loose_trades(text, self.game.deck)

    def play(self, seat: Seat, move: TurnOrderChoice, took: int | None) -> Step:
        if not move.cards:
            return self.answered(seat, self.game, Event(f"{seat} makes no trade.", "trade"))
        old, new = (self.game.deck.kinds[name] for name in move.cards)
        if old is new:
            raise Illegal(f"A trade changes a card into one of another kind, not {old.name} into itself.", "trade")
        if old.worth != new.worth:
            worths = f"{old.name} is worth {old.worth} and {new.name} {new.worth}"
            raise Illegal(f"{worths}, but a trade needs the same worth.", "trade")
        pile = self.game.table.piles[seat].traded(self.game.deck, old.name, new.name)
        quantities = f"{old.name} {old.quantity - 1} and {new.name} {new.quantity + 1}"
        text = f"{seat} trades {with_article(old.name)} for {with_article(new.name)}. Their quantities: {quantities}."
        return self.answered(seat, self.with_pile(pile), Event(text, "trade"))

    def miss(self, seat: Seat) -> Step:
        return self.answered(seat, self.game, Event(f"{seat} gave no valid answer, so makes no trade.", "trade"))

    def moves(self, seat: Seat) -> Iterable[TurnOrderChoice]:
        return [TurnOrderChoice(PASS), *self._trades()]

    def _trades(self) -> Iterator[TurnOrderChoice]:
        kinds = self.game.deck.kinds.values()
        return (
            TurnOrderChoice(TRADE, (a.name, b.name)) for a in kinds for b in kinds if a is not b and a.worth == b.worth
        )


class StartingHand(OpeningStep):
    label = "hand"

    def awaited(self) -> Mapping[Seat, Prompt]:
        example = str(TurnOrderChoice("hand", self.game.table.piles[self.due[0]].cards[:HAND])).lower()
        return dict.fromkeys(
            self.due, Prompt("choose the five cards to start with, or pass", example, PERIOD, is_private=False)
        )

    def read(self, seat: Seat, text: str) -> TurnOrderChoice:
        self.require_turn(seat)
        choice = self.read_choice(text, "hand", PASS)
        if choice.word != PASS and not choice.cards:
            raise Unreadable("Name five cards, or write “pass”.")
        return choice

    def play(self, seat: Seat, move: TurnOrderChoice, took: int | None) -> Step:
        if not move.cards:
            return self.answered(seat, self.game, Event(f"{seat} leaves their first hand to the draw.", "starter"))
        pile = self.game.table.piles[seat]
        size = [f"A hand is five cards, and this names {len(move.cards)}."] if len(move.cards) != HAND else []
        refuse_any(size + _too_many(move.cards, pile.cards, "deck"), "starter")
        event = Event(f"{seat} chooses {listed(move.cards)}.", "starter")
        return self.answered(seat, self.with_pile(pile.dealt(self.chance, move.cards)), event)

    def moves(self, seat: Seat) -> Iterator[TurnOrderChoice]:
        yield TurnOrderChoice(PASS)
        yield from (TurnOrderChoice("hand", cards) for cards in _selections(self.game.table.piles[seat].cards, HAND))


class Redraws(OpeningStep):
    label = "redraws"

    @classmethod
    def players(cls, game: State) -> tuple[Seat, ...]:
        return SEATS

    def opened(self) -> tuple[Self, list[Event]]:
        step, events = self, []
        for pile in (pile.dealt(self.chance) for pile in self.game.table.piles if not pile.hand):
            step = replace(step, game=step.with_pile(pile))
            events.append(Event(f"{pile.seat} draws {listed(pile.hand)}.", "redraw", reveals="the opening hands"))
        return step, events

    def awaited(self) -> Mapping[Seat, Prompt]:
        examples = {
            seat: str(TurnOrderChoice("redraw", self.game.table.piles[seat].hand[:2])).lower() for seat in self.due
        }
        return {seat: Prompt("keep or redraw", example, PERIOD, is_private=False) for seat, example in examples.items()}

    def read(self, seat: Seat, text: str) -> TurnOrderChoice:
        self.require_turn(seat)
        if _REDRAW_ALL.fullmatch(" ".join(word for word in Message(text).words if word not in SMALL_WORDS)):
            return TurnOrderChoice("redraw", self.game.deck.in_order(self.game.table.piles[seat].hand))
        if all_but := _ALL_BUT.fullmatch(" ".join(dropwhile(SMALL_WORDS.__contains__, Message(text).words))):
            return self._all_but(seat, all_but[1] or all_but[2])
        choice = self.read_choice(text, "redraw", KEEP, PASS, "no", "keeping")
        if choice.word != KEEP and not choice.cards:
            raise Unreadable("Name the cards to redraw, or write “keep”.")
        words = words_of(text, self.game.deck)
        at = next((at for at, word in enumerate(words) if word in ("for", "with")), len(words))
        names = self.game.deck.names
        if all(Message(side).all(names) for side in (words[:at], words[at:])) and words[at] not in names.meanings:
            raise Ambiguous("Name only the cards to shuffle back: you cannot choose what you draw.")
        return TurnOrderChoice(choice.word, self.game.deck.in_order(choice.cards))

    def _all_but(self, seat: Seat, text: str) -> TurnOrderChoice:
        deck, hand = self.game.deck, self.game.table.piles[seat].hand
        kept = read_cards(words_of(text, deck), deck.names)
        refuse_any(_too_many(kept, hand, "hand"), "redraw")
        if not kept or any(hand.count(name) > kept.count(name) for name in kept):
            raise Ambiguous("Name the cards to redraw, so that it is clear how many of each you keep.")
        rest = deck.in_order(name for name in hand if name not in kept)
        return TurnOrderChoice("redraw", rest) if rest else TurnOrderChoice(KEEP)

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        return [KEEP] if is_content(text, self.game.deck) else ()

    def move_words(self, seat: Seat) -> Iterable[str]:
        return (*_SAME_AS["redraw"], *self.game.deck.names.meanings, "all", "everything", "rest", "others")

    def play(self, seat: Seat, move: TurnOrderChoice, took: int | None) -> Step:
        if not move.cards:
            return self.answered(seat, self.game, Event(f"{seat} keeps their hand.", "redraw"))
        pile = self.game.table.piles[seat]
        refuse_any(_too_many(move.cards, pile.hand, "hand"), "redraw")
        pile = pile.redrawn(self.chance, move.cards)
        returned = Event(f"{seat} shuffles back {listed(move.cards)}.", "redraw")
        drawn = Event(f"{seat} draws {listed(pile.hand[-len(move.cards) :])}.", "redraw", reveals=f"{seat}'s redraw")
        return self.answered(seat, self.with_pile(pile), returned, drawn)

    def miss(self, seat: Seat) -> Step:
        event = Event(f"{seat} gave no valid answer, so keeps their hand.", "redraw")
        return self.answered(seat, self.game, event)

    def moves(self, seat: Seat) -> Iterator[TurnOrderChoice]:
        hand = self.game.deck.in_order(self.game.table.piles[seat].hand)
        yield TurnOrderChoice(KEEP)
        yield from (
            TurnOrderChoice("redraw", cards) for size in range(1, HAND + 1) for cards in _selections(hand, size)
        )
