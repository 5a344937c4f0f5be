"""The turns of Playthings: their time, their actions, the draw that follows, the items, and how the match ends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import ClassVar

from rules.events import Event, Illegal, Refusal
from rules.game import AnyGame, Price, Prompt, Step
from rules.games.playthings import overruling
from rules.games.playthings.cards.kinds import FLOW, HAND, LINE_OF_DEFENCE, Deck
from rules.games.playthings.cards.piles import Pile
from rules.games.playthings.notation import clicks
from rules.games.playthings.notation.likely_turns import TURN_WORDS, likely_turns
from rules.games.playthings.notation.turns import UnreadTurn, read_turn
from rules.games.playthings.opening import OpeningStep, Order, Redraws, SealedTarget, next_step
from rules.games.playthings.pictures.card_sheets import card_sheets, stack_sheets
from rules.games.playthings.rules.actions import USE_RALLY, Action, Fault, PieceMove, Turn, Use, misplaced, parse_turn
from rules.games.playthings.rules.lateness import PERIOD, Charge, charge_for, further_periods
from rules.games.playthings.rules.refusals import refusal_of
from rules.games.playthings.rules.snapshot import Snapshot
from rules.games.playthings.rules.turn import TurnAttempt
from rules.games.playthings.rules.working_board import Terms, WorkingBoard
from rules.games.playthings.scene import scene_of
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND
from rules.games.playthings.state import State
from rules.moves import exact
from rules.moves.shapes import MoveShape, OwnNotation
from rules.moves.tokens import own_words
from rules.reach import Overruled, Reach
from rules.scene import Scene, Sheet
from rules.seats import DMO, SEATS, Pair, Seat, View
from rules.timing import limit_in_words, taken_in_words
from rules.wording import counted, listed

RESUBMIT = "resubmit"
# Two rewinds, one straight after the other, reach back at most four turns.
STARTS_KEPT = 5


@dataclass(frozen=True, kw_only=True)
class Playthings(State):
    usual_seconds = PERIOD
    latest_revision = 2
    has_points = True
    opening: ClassVar[tuple[type[OpeningStep], ...]] = (SealedTarget, Order, Redraws)
    timeout_cancels_refusal = False
    cited_as: ClassVar[Mapping[str, str]] = {"items": "rally"}

    def begin(self) -> AnyGame:
        setup, deck = self.setup, Deck(self.setup.deck)

        def pile(seat: Seat) -> Pile:
            stacked = setup.stacked(seat, len(deck.cards))
            return Pile(seat, deck.cards, stacked, has_rally_item=RALLY_ITEM in setup.items_of(seat))

        # The first player's first reshuffle ends the turn in which they hold their last cards.
        first_moving_turn = 1 if setup.position is not None else 2 * len(deck.cards) // HAND
        game = replace(
            self,
            deck=deck,
            terms=Terms(0, setup.worth_drop == "repeat", first_moving_turn, self.cited_as, self.revision == 1),
            table=Snapshot(setup.units(deck), Pair.of(pile)),
            reserves=Pair(setup.reserves, setup.reserves),
            rewinds=Pair.of(lambda seat: REWIND in setup.items_of(seat)),
        )
        return next_step(game, self.opening)[0]

    # A turn.

    def awaited(self) -> Mapping[Seat, Prompt]:
        card, row = next(iter(self.deck.kinds.values())), LINE_OF_DEFENCE[self.turn] + 1
        summon = f"summon {card.name.lower()} c{row}" + (f" d{row}" if FLOW in card.traits else "")
        if self.table.number < self.terms.first_moving_turn:
            return {self.turn: Prompt("summon pieces or pass", summon, PERIOD, lateness_costs=True)}
        example = f"{summon}; {'b2 b3' if self.turn is DMO else 'b7 b6'}"
        return {self.turn: Prompt("take a turn", example, PERIOD, lateness_costs=True)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return OwnNotation(
            parse=partial(parse_turn, deck=self.deck),
            read=partial(read_turn, deck=self.deck),
            words=lambda: (*TURN_WORDS, *self.deck.kinds),
            rephrase=partial(likely_turns, deck=self.deck, attempt=self._attempt),
            improvise=self._random_turn,
            has_several_actions=True,
        )

    def click_words(self, seat: Seat) -> Sequence[str]:
        items = [Use(item) for item in (RALLY_ITEM, REWIND) if not self._item_fault(item)]
        return [*clicks.WORDS, *dict.fromkeys(self.table.piles[seat].held), *map(str, items)]

    def after_click(self, text: str, spots: Sequence[str]) -> str:
        return clicks.after_click(text, spots, self.deck)

    def play_unread(self, seat: Seat, refusal: Refusal, took: int | None) -> Step:
        game, events = self._timed(took)
        if game.outcome:
            return game, events
        if isinstance(refusal, UnreadTurn):
            raise self._refusal(game._attempt(game._with_item_checked(refusal.actions)), game)
        raise refusal

    def play(self, seat: Seat, move: Turn | Use, took: int | None) -> Step:
        if isinstance(move, Use):
            if fault := self._item_fault(move.item):
                raise self._refusal(self._attempt((fault,)), self._timed(took)[0])
            return self._rewound() if move.item == REWIND else self._rallied()
        game, events = self._timed(took)
        if game.outcome:
            return game, events
        attempt, actions = game._attempt(), game._with_item_checked(move.actions)
        if not attempt.completes(actions) and (attempt := game._attempt(actions)).faults:
            raise self._refusal(attempt, game)
        return game._after(attempt, events)

    def _attempt(self, actions: Sequence[Action | Fault] = ()) -> TurnAttempt:
        attempt = TurnAttempt(WorkingBoard(self.table, self.turn, self.points, self.terms), self.deck)
        for action in actions:
            attempt.add(action)
        return attempt

    def _refusal(self, attempt: TurnAttempt, timed: Playthings) -> Refusal:
        seat, left = self.turn, timed.reserves[self.turn]
        charge = Charge(self.reserves[seat] - left, timed.points[seat.other] - self.points[seat.other])
        return refusal_of(attempt, charge, left, self._period)

    def _after(self, attempt: TurnAttempt, events: list[Event]) -> Step:
        seat, done = self.turn, attempt.field
        events += [*done.events, attempt.closing_event()]
        pile = done.piles[seat].after_paying(attempt.rallies_spent())
        if done.winner or done.number == self.setup.turn_limit:
            if attempt.ignored:
                events.append(Event("The match ends there, so the rest of the turn is not played.", "end", quiet=True))
            ended = replace(self, table=done.table().with_pile(pile), points=done.points)
            return ended._reached(done.winner) if done.winner else ended._at_turn_limit(), events
        drawn = pile.with_next_hand(self.chance)
        events += self._draw_events(pile, drawn)
        done.piles, done.number = done.piles.set(seat, drawn), done.number + 1
        table = done.table()
        starts = (*self.starts, table)[-STARTS_KEPT:]
        recap = f"{seat}: {'; '.join(done.recap) or 'pass'}."
        return replace(
            self, table=table, points=done.points, turn=seat.other, periods_charged=0, starts=starts, recap=recap
        ), events

    def _draw_events(self, before: Pile, after: Pile) -> Iterator[Event]:
        seat = self.turn
        if not before.undrawn:
            yield Event(f"{seat}'s cards are reshuffled.", "draw", quiet=True)
        if after.item_rally and not before.item_rally:
            yield Event(f"{seat} gains a Rally.", "rally-item")
        if self.table.number + 1 == self.terms.first_moving_turn:
            yield Event("The setup cycle is over: pieces may move.", "setup-cycle")
        yield Event(
            f"{seat} draws {listed(after.hand)}.", "draw", quiet=True, reveals=f"{seat}'s next hand", expires=True
        )

    def moves(self, seat: Seat) -> Iterator[Turn | Use]:
        yield Turn()
        yield from (Use(item) for item in (RALLY_ITEM, REWIND) if not self._item_fault(item))
        yield from (Turn((action,)) for action in self._attempt().options())

    def _random_turn(self, random: Random) -> str:
        """A turn of several actions, most of them forward, so that random matches score and end."""
        if random.random() < 0.05 and (items := [i for i in (RALLY_ITEM, REWIND) if not self._item_fault(i)]):
            return str(Use(random.choice(items)))
        attempt, forward = self._attempt(), 1 if self.turn is DMO else -1
        while random.random() < 0.9 and not attempt.field.winner and (options := list(attempt.options())):
            advances = [a for a in options if isinstance(a, PieceMove) and (a.target.row - a.source.row) * forward > 0]
            attempt.add(random.choice(advances if advances and random.random() < 0.6 else options))
        return str(Turn(tuple(attempt.kept.values())))

    # Time, and invalid turns.

    @property
    def _period(self) -> int | None:
        return self.setup.scaled(PERIOD)

    def miss(self, seat: Seat) -> Step:
        return self._charged(1, f"{seat}'s time runs out, and a new period of {limit_in_words(self._period)} starts")

    def _timed(self, took: int | None) -> tuple[Playthings, list[Event]]:
        periods = further_periods(took, self._period) - self.periods_charged
        if not took or periods <= 0:
            return self, []
        return self._charged(periods, f"{self.turn} took {taken_in_words(took, self._period)}")

    def _charged(self, periods: int, why: str) -> tuple[Playthings, list[Event]]:
        seat = self.turn
        charge = charge_for(periods, self.reserves[seat], self.terms.target - self.points[seat.other])
        reserves = self.reserves.add(seat, -charge.reserves)
        game = replace(self, reserves=reserves, periods_charged=self.periods_charged + periods)
        text = f"{why}. That {charge.told(seat)}. {seat} has {counted(reserves[seat], 'reserve')} left."
        period = limit_in_words(self._period)
        working = f"Further periods of {period}: {game.periods_charged}, of which {periods} not yet charged."
        return game._with_points(self.points.add(seat.other, charge.points)), [Event(text, "time", working=[working])]

    def price_of_retry(self, seat: Seat, took: int | None) -> Price | None:
        if seat not in self.waiting():
            return None
        timed, _ = self._timed(took)
        what, left = "a reserve for sending it again", timed.reserves[seat]
        if not left:
            what += " (none is left after its time)" if self.reserves[seat] else " (none is left)"
        if periods := timed.periods_charged - self.periods_charged:
            what += f", and {counted(periods, 'period')} for its {taken_in_words(took or 0, self._period)}"
        return Price(what, RESUBMIT if left else "")

    def remedy(self, seat: Seat, text: str, took: int | None, choice: str) -> str:
        if choice.lower().strip(" .") == RESUBMIT:
            return RESUBMIT
        if choice:
            raise Refusal(
                "usage", f"After the name, /enforce takes “{RESUBMIT}” or nothing, not “{choice}”.", "invalid"
            )
        game, _ = self._timed(took)
        return str(Turn(tuple(game._attempt(game._with_item_checked(self._actions_in(text))).kept.values())))

    def _actions_in(self, text: str) -> Sequence[Action | Fault]:
        """Those of a refused message. What its sender struck through or only quoted is not among them."""
        try:
            move = read_turn(exact.without_frames(own_words(text)), self.deck)
        except UnreadTurn as unread:
            return unread.actions
        return move.actions if isinstance(move, Turn) else ()

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        game, events = self._timed(took)
        if game.outcome:
            return game, events
        if remedy != RESUBMIT:
            played, told = game.play(seat, parse_turn(remedy, self.deck), None)
            return played, [*events, Event(f"{seat}'s turn is played without its invalid part.", "invalid"), *told]
        if not game.reserves[seat]:
            charged = " once the time entered is charged" if self.reserves[seat] else ""
            raise Illegal(f"{seat} has no reserve left{charged}, and a resubmission costs one.", "invalid")
        game = replace(game, reserves=game.reserves.add(seat, -1), periods_charged=0, recap="")
        period = limit_in_words(self._period)
        text = f"{seat} pays a reserve, leaving {game.reserves[seat]}, and has {period} to send the turn again."
        return game, [*events, Event(text, "invalid")]

    # Items.

    def _item_fault(self, item: str) -> Fault | None:
        seat, pile = self.turn, self.table.piles[self.turn]
        is_held = self.rewinds[seat] if item == REWIND else pile.has_rally_item
        if not is_held and item not in self.setup.items_of(seat):
            paying = " A Rally in hand is spent by the summon that needs it." if item == RALLY_ITEM else ""
            return Fault(f"you hold no {item} item.{paying}", "items")
        if not is_held:
            return Fault(f"you have already used your {item} item.", "items")
        if item == REWIND and self.table.number < 3:
            return Fault("a rewind needs a previous turn of yours to return to.", "rewind")
        return None

    def _with_item_checked(self, actions: Sequence[Action | Fault]) -> list[Action | Fault]:
        """With a fault in place of an item that the turn may not use."""
        return [self._checked_use(action) if isinstance(action, Use) else action for action in actions]

    def _checked_use(self, use: Use) -> Use | Fault:
        if self.revision == 1:
            return misplaced(use.item, may_open_turn=False)
        return self._item_fault(use.item) or use

    def _rallied(self) -> Step:
        done = self._attempt((USE_RALLY,)).field
        events = [replace(event, continues=True) for event in done.events]
        return replace(self, table=self.table.with_pile(done.piles[self.turn]), recap=""), events

    def _rewound(self) -> Step:
        seat, starts = self.turn, self.starts[:-2]
        table = starts[-1]
        points = Pair.of(lambda each: self.points[each] - self.table.earned[each] + table.earned[each])
        game = replace(self, table=table, starts=starts, rewinds=self.rewinds.set(seat, False), periods_charged=0)
        hands = [Event(f"{each} holds {listed(table.piles[each].held)}.", "rewind", quiet=True) for each in SEATS]
        event = Event(f"{seat} uses Time Rewind: play returns to the start of turn {table.number}.", "rewind")
        return game._with_points(points), [event, *hands]

    # The host's last word.

    def overrulable(self) -> Reach:
        return overruling.reach_of(self)

    def overruled(self, changed: Overruled) -> Step:
        return overruling.overruled(self, changed), []

    # The end.

    def _at_turn_limit(self) -> Playthings:
        if led := self.table.led_last:
            return self.decided(self.points, "limit", led, f"{led} led most recently")
        return self.decided(self.points, "limit", self.setup.tie, "the setup settles a tie")

    # What is shown. Every view is the same, since the only secret is the order of the undrawn cards.

    def scene(self, view: View) -> Scene:
        return scene_of(self)

    def sheets(self, view: View) -> Sequence[Sheet]:
        return card_sheets(self.setup, self.deck) + (stack_sheets(self.table.piles) if view is View.HOST else [])
