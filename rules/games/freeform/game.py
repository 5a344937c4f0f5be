"""The table with no rules but the host's: their lines of commands, and what each viewer is shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random

from rules.events import Event, Illegal, Refusal, refuse_any
from rules.game import AnyGame, Step
from rules.games.freeform import buttons, picture, pieces
from rules.games.freeform.draws import Draws
from rules.games.freeform.layout import Place
from rules.games.freeform.orders import (
    Award,
    BoardOrder,
    Count,
    Order,
    Picture,
    PileCommand,
    Roll,
    RoundCommand,
    Say,
    Show,
    Shuffle,
    StockOrder,
    Transfer,
    TurnCommand,
)
from rules.games.freeform.reader import COMMANDS, read_orders, require_few_commands
from rules.games.freeform.sight import Sight
from rules.games.freeform.stocks import Clerk
from rules.games.freeform.table import whole_if_whole
from rules.games.freeform.turns import TEXTS_SHOWN, Turns, brief
from rules.games.freeform.words import SeatNamed, seat_by_value
from rules.observation import Button, Piece
from rules.scene import Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.setup import SetupFaults
from rules.wording import signed

DRAWS_SHOWN = 3
RULES_LENGTH = 700


@dataclass(frozen=True, kw_only=True)
class Freeform(Turns):
    latest_revision = 2
    has_points = True
    host_judges = True
    draws_scores = False

    awarded: Pair[float] = Pair(0, 0)  # noqa: RUF009
    draws: Draws = field(default_factory=Draws)
    drawn: tuple[str, ...] = ()
    """The latest public draws, which are shown where there is no board."""

    @property
    def commands(self) -> Mapping[str, str]:  # type: ignore[override]
        return {**{f"/{name}": brief(line) for name, line in self.setup.shortcuts.items()}, **COMMANDS}

    def begin(self) -> AnyGame:
        if self.revision > 1 and (faults := [f"{fault}." for fault in self.setup.faulty_lines()]):
            raise SetupFaults(faults)
        game = replace(self, turn=self.setup.first, table=self._clerk.first_table())
        try:
            return game.as_usual()._obeyed_all(self.setup.first_orders(adds_one_card=self.revision == 1))[0]
        except Refusal as refusal:
            raise SetupFaults([f"start: {refusal.message}"]) from None

    def improvise(self, seat: Seat, random: Random) -> str:
        if not self.takes_any_text:
            return random.choice(list(islice(self.moves(seat), 700)))
        return random.choice(("pass", "I bid **3**.", "c4 to c6; /roll 2d6", "rock,\nthen “paper”", "Ж 😀 " * 40))

    def award(self, seat: Seat, points: float) -> tuple[Freeform, list[Event]]:
        awarded = self.awarded.set(seat, whole_if_whole(self.awarded[seat] + points))
        return replace(self, awarded=awarded), [Event(f"The host awards {seat} {signed(points)}.", "award")]

    def read_command(self, text: str, seat_named: SeatNamed) -> str:
        """Shortcuts are written out, so that no later change to one can change the record."""
        require_few_commands(text)
        return "; ".join(map(str, read_orders(text, seat_named, self.setup.layout, self.setup.shortcuts)))

    def command(self, text: str) -> Step:
        game, events = self._obeyed_all(read_orders(text, seat_by_value, self.setup.layout))
        # An undo's notice quotes only what came before the first secret, which must not betray that there was one.
        return game, sorted(events, key=lambda event: event.to is not View.PUBLIC)

    def _obeyed_all(self, orders: Sequence[Order]) -> tuple[Freeform, list[Event]]:
        game, events, faults = self, [], []
        for order in pieces.hidden_from_the_start(orders):
            try:
                game, told = game._obeyed(order)
                events += told
            except Illegal as refusal:
                faults.append(refusal.message)
        refuse_any(faults, "lines")
        return game, events + game._clerk.totals(orders, game.table)

    @property
    def _clerk(self) -> Clerk:
        in_doubt = {place for each in (*self.held, *self.sealed) for place in (each.source, each.target) if place}
        return Clerk(self.setup.layout, self.chance, in_doubt)

    def _obeyed(self, order: Order) -> tuple[Freeform, list[Event]]:
        if isinstance(order, BoardOrder):
            table, events = pieces.carried_out(order, self.table, self.setup.layout)
            return replace(self, table=table), events
        if isinstance(order, StockOrder):
            return self._stocked(order)
        match order:
            case TurnCommand():
                return self.called(order)
            case Show():
                return self.revealed(order)
            case RoundCommand():
                return self.next_round(order)
            case Award(seat, points, reason):
                game, events = self.award(seat, points)
                return game, [*events, Event(f"Reason: {reason}", "award")] if reason else events
            case Say(text, audience):
                return self, [Event(text, "common.host", to=audience, quiet=audience is not View.PUBLIC)]
            case Picture(digest, audience):
                return self, [Event("The host shows a picture.", "picture", to=audience, quiet=True, picture=digest)]
        return self._drawn(order)

    def _drawn(self, order: Roll | Shuffle) -> tuple[Freeform, list[Event]]:
        draws, event = self.draws.draw(order, self.chance)
        public = [f"{self.label}: {brief(event.text)}"] if order.audience is View.PUBLIC else []
        return replace(self, draws=draws, drawn=(*self.drawn, *public)[-DRAWS_SHOWN:]), [event]

    def _stocked(self, order: StockOrder) -> tuple[Freeform, list[Event]]:
        """A command may not give away, or take away, what a held or sealed submission has spent."""
        game, changed = self, order.source if isinstance(order, Transfer) else order.place
        if isinstance(order, Count | PileCommand) and order.verb in ("set", "reset"):
            game = self._settled(changed)
        clerk, spenders = game._clerk, [each for each in (*game.held, *game.sealed) if each.source == changed]
        is_telling = order.verb in ("deal", "reveal") if isinstance(order, Transfer | PileCommand) else False
        if changed in clerk.in_doubt and (is_telling or (isinstance(order, Transfer) and order.what is None)):
            raise Illegal("That would give away a submission that is held or sealed. Reveal it first.", "held")
        table, events = clerk.carried_out(order, game.table)
        left = table
        for each in spenders:
            if not each.is_covered(left):
                raise Illegal(f"{each.seat}'s held or sealed submission has already spent that.", "held")
            left = each.taken_from(left)
        return replace(game, table=table), events

    def _settled(self, place: Place) -> Freeform:
        """Once a counter or pile is set anew, no held submission changes it any more."""

        def other(own: Place | None) -> Place | None:
            return None if own == place else own

        return replace(self, held=tuple(replace(e, source=other(e.source), target=other(e.target)) for e in self.held))

    def _sight(self, view: View) -> Sight:
        return Sight(self.setup.layout, self.seen_by(view), view)

    def scores(self, view: View) -> Pair[float]:
        return self.awarded

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(spot): Piece(top.owner, top.label or None) for spot, (top, *_) in self._sight(view).pieces.items()}

    def counters(self, view: View) -> Mapping[str, float | None]:
        return {place.key: count for place, count in self._sight(view).counters.items()}

    def piles(self, view: View) -> Mapping[str, Sequence[str | None]]:
        return {place.key: cards for place, cards in self._sight(view).piles.items()}

    def briefing(self) -> Sequence[str]:
        return self.setup.briefing()

    def hints(self) -> Sequence[str]:
        return [f"Held for {each.seat}, {each.label.lower()}: {brief(str(each))}" for each in self.held[-TEXTS_SHOWN:]]

    def buttons(self) -> Sequence[Button]:
        return list(buttons.of_table(self))

    def sheets(self, view: View) -> Sequence[Sheet]:
        return picture.sheets(self.setup.layout)

    def scene(self, view: View) -> Scene:
        has_board = bool(self.setup.layout.boards)
        lines = Pair.of(lambda seat: (*(() if has_board else self.said[seat]), *self._unshown(seat, view)))
        scene = picture.scene(self._sight(view), lines)
        is_untouched = self.step == 1 and not any(self.awarded) and not self.outcome and not scene.boards
        return replace(
            scene,
            label=self.label,
            title=self.setup.title,
            scores=self.awarded if any(self.awarded) or not self.setup.counters else None,
            notes=scene.notes if has_board else (*scene.notes, *self.drawn),
            caption=brief(self.setup.rules, RULES_LENGTH) if is_untouched else "",
        )

    def _unshown(self, seat: Seat, view: View) -> list[str]:
        # A player knows their own, and showing it would cost the host a private picture in every round.
        held = [each for each in self.held if each.seat is seat]
        if not view.sees_both:
            return [f"Held: {len(held)}"] if held else []
        sealed = [f"Sealed: {brief(each.text or 'a miss')}" for each in self.sealed if each.seat is seat]
        return [*(f"Held: {brief(str(each))}" for each in held[-TEXTS_SHOWN:]), *sealed]
