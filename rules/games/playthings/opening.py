"""The steps before the first turn. Each is a position that holds the game to come, and an edition lists its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.events import Event, Illegal, refuse_any
from rules.game import Prompt, Step, no_penalty
from rules.games.playthings.cards.kinds import HAND
from rules.games.playthings.cards.piles import Cards, Pile
from rules.games.playthings.notation.opening_choices import CardChoice, hand_shape, redraw_shape, trade_shape
from rules.games.playthings.rules.actions import PASS
from rules.games.playthings.rules.lateness import PERIOD
from rules.games.playthings.scene import scene_of
from rules.games.playthings.setup.editions import TRADE
from rules.games.playthings.state import State
from rules.moves.shapes import Joining, MoveShape, Numbers, Parts, word
from rules.parts.opening import ORDER
from rules.parts.sealed import Slots, unsealed
from rules.parts.wrapper import Prelude
from rules.scene import Scene
from rules.seats import DMO, EC, SEATS, Seat, View
from rules.setup import Setup
from rules.wording import counted, listed, with_article

SEALED_NUMBERS = (2, 3)
TARGETS = (4, 5, 6, 7)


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

    def scene(self, view: View) -> Scene:
        return scene_of(self.game, f"Opening: {self.label}", self.due if isinstance(self, Trades) else ())


def next_step(game: State, steps: tuple[type[OpeningStep], ...]) -> Step:
    if game.outcome:
        return game, []
    if not steps:
        return game.started()
    if not (due := steps[0].players(game)):
        return next_step(game, steps[1:])
    step = steps[0](setup=game.setup, chance=game.chance, revision=game.revision, game=game, later=steps[1:], due=due)
    return step.opened()


def _refuse_unless_among(number: int, allowed: tuple[int, ...], what: str, rule: str) -> None:
    if number not in allowed:
        raise Illegal(f"{what} must be {listed(allowed, 'or')}, not {number}.", rule)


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

    def shape(self, seat: Seat) -> MoveShape:
        return Numbers(SEALED_NUMBERS)

    def play(self, seat: Seat, move: int, took: int | None) -> Step:
        _refuse_unless_among(move, SEALED_NUMBERS, "Your part of the target", "target")
        slots, events = self.slots.fill(seat, move)
        dmo, ec = slots.moves
        if dmo is None or ec is None:
            return replace(self, slots=slots, due=slots.empty), events
        told = Event(f"{DMO} chose {dmo} and {EC} chose {ec}, so the target is {dmo + ec}.", "target")
        return self.answered(seat, self.game.aiming_at(dmo + ec), *unsealed([*events, told]))

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        return self, [no_penalty(seat, seat.view)]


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

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        target = word("target", "target is", may_be_left_out=True)
        return Parts(target, Numbers(TARGETS), Joining("points"), make=lambda _, number: f"target {number}")

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        target = int(move.removeprefix("target "))
        _refuse_unless_among(target, TARGETS, "The target", "starter")
        return self.answered(
            seat, self.game.aiming_at(target), Event(f"{seat} sets the target at {target}.", "starter")
        )


class Trades(OpeningStep):
    label = "trades"

    @classmethod
    def players(cls, game: State) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if TRADE in game.setup.items_of(seat))

    def awaited(self) -> Mapping[Seat, Prompt]:
        example = next((str(move).lower() for move in self._trades()), PASS)
        return dict.fromkeys(self.due, Prompt("trade a card or pass", example, PERIOD, is_private=False))

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return trade_shape(self.game.deck)

    def play(self, seat: Seat, move: CardChoice, took: int | None) -> Step:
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

    def moves(self, seat: Seat) -> Iterable[CardChoice]:
        return [CardChoice(PASS), *self._trades()]

    def _trades(self) -> Iterator[CardChoice]:
        kinds = self.game.deck.kinds.values()
        return (CardChoice(TRADE, (a.name, b.name)) for a in kinds for b in kinds if a is not b and a.worth == b.worth)


class StartingHand(OpeningStep):
    label = "hand"

    def awaited(self) -> Mapping[Seat, Prompt]:
        example = str(CardChoice("hand", self.game.table.piles[self.due[0]].cards[:HAND])).lower()
        return dict.fromkeys(
            self.due, Prompt("choose the five cards to start with, or pass", example, PERIOD, is_private=False)
        )

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return hand_shape(self.game.deck, self.game.table.piles[seat].cards)

    def play(self, seat: Seat, move: CardChoice, took: int | None) -> Step:
        if not move.cards:
            return self.answered(seat, self.game, Event(f"{seat} leaves their first hand to the draw.", "starter"))
        pile = self.game.table.piles[seat]
        size = [f"A hand is five cards, and this names {len(move.cards)}."] if len(move.cards) != HAND else []
        refuse_any(size + _too_many(move.cards, pile.cards, "deck"), "starter")
        event = Event(f"{seat} chooses {listed(move.cards)}.", "starter")
        return self.answered(seat, self.with_pile(pile.dealt(self.chance, move.cards)), event)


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
        examples = {seat: str(CardChoice("redraw", self.game.table.piles[seat].hand[:2])).lower() for seat in self.due}
        return {seat: Prompt("keep or redraw", example, PERIOD, is_private=False) for seat, example in examples.items()}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return redraw_shape(self.game.deck, self.game.table.piles[seat].hand)

    def play(self, seat: Seat, move: CardChoice, took: int | None) -> Step:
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
