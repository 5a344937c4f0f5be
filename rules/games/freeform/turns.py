"""Who is awaited, and what becomes of a submission: it is shown, sealed until both are in, or held."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, Self

from rules.events import Event, Illegal, refuse_any
from rules.game import Game, Prompt, Step
from rules.games.freeform import submissions
from rules.games.freeform.asks import Ask, is_free_text
from rules.games.freeform.commands import RevealHeld, RoundCommand, TurnCommand
from rules.games.freeform.move_shapes import Given, MoveShapes, TableMove
from rules.games.freeform.setup import TIME, FreeformSetup
from rules.games.freeform.submissions import TableSubmission
from rules.moves.listing import all_moves
from rules.moves.shapes import MoveShape
from rules.parts.sealed import Slots, unsealed
from rules.seats import SEATS, Pair, Seat, View
from rules.table.layout import Place, Spot
from rules.table.state import Table
from rules.timing import seconds_over
from rules.wording import listed

TEXTS_SHOWN = 3
LINE_LENGTH = 84
_NUMBERED = re.compile(r"(?P<before>.*?)(?P<number>[0-9]{1,9})(?P<total>(?: ?(?:of|/) ?[0-9]+)?)")
MOST_MOVES_CHECKED = 5000


@dataclass(frozen=True, kw_only=True)
class Turns(Game[FreeformSetup, TableMove]):
    """`turn` is who has the open turn: now or, during a sealed round or a race, after it."""

    table: Table = field(default_factory=Table)
    step: int = 1
    who: Literal["one", "both", "any"] = "one"
    is_held: bool = False
    ask: Ask = Ask()  # noqa: RUF009
    slots: Slots[TableSubmission] = field(default_factory=Slots)
    """In a sealed round, what is in so far. In a race, `empty` is those who may still answer."""
    held: tuple[TableSubmission, ...] = ()
    round: str = ""
    round_began: int = 1
    counted_round: str = ""
    """What the round is called by the count, which goes on beneath a name such as "Sudden death"."""
    said: Pair[tuple[str, ...]] = Pair((), ())  # noqa: RUF009
    """Each player's latest submissions that the room has seen."""
    to_judge: tuple[tuple[Spot, ...], ...] = ()
    """The moves from cell to cell among the submissions that were last shown, which the host may now carry out."""

    @property
    def label(self) -> str:
        if not self.round:
            return f"{'Round' if self._steps_are_rounds else 'Turn'} {self.step}"
        return self.round + (f", turn {self.step - self.round_began + 1}" if self.step > self.round_began else "")

    @property
    def _steps_are_rounds(self) -> bool:
        """Whether each step is called a round, until the host counts the rounds."""
        return self.who == "both" if self.revision == 1 else self.setup.turns.startswith("simultaneous")

    @property
    def takes_any_text(self) -> bool:
        return any(is_free_text(self.table.layout, part, self.turn) for part in self.ask.parts())

    @property
    def sealed(self) -> list[TableSubmission]:
        filled = (seat for seat in SEATS if self.who == "both" and seat not in self.slots.empty)
        return [self.slots.moves[seat] or self.submission_of(seat, None, None) for seat in filled]

    def seen_by(self, view: View) -> Table:
        return submissions.as_seen(self.table, (*self.held, *self.sealed), view)

    def as_usual(self) -> Self:
        usual = self.setup.turns
        who: Literal["one", "both", "any"] = "any" if usual == "any" else "both" if "simul" in usual else "one"
        return replace(self, who=who, is_held=usual.endswith("private"), ask=self.setup.ask, slots=Slots())

    def awaited(self) -> Mapping[Seat, Prompt]:
        is_private = self.is_held or self.who == "both"
        what = f"{self.ask.prompt}{', in private' if is_private else ''}"
        what = f"{what}, if quicker than the other" if self.who == "any" and len(self.slots.empty) > 1 else what
        example = self.ask.example(self.table.layout)
        seats = (self.turn,) if self.who == "one" else self.slots.empty
        prompt = Prompt(what, example, lateness_costs=bool(self.setup.bank_seconds), is_private=is_private)
        return {seat: self._with_time(prompt, seat) for seat in seats}

    def _with_time(self, prompt: Prompt, seat: Seat) -> Prompt:
        if not self.setup.bank_seconds:
            return replace(prompt, seconds=self.setup.turn_seconds)
        bank = max(0, int(self.table.number(Place(TIME, seat))))
        return replace(prompt, seconds=(self.setup.turn_seconds or 0) + bank, bank=bank)

    def _seen_by_sender(self, seat: Seat) -> Table:
        """A sealed submission that is about to be replaced does not count as spent."""
        unshown = (*self.held, *(each for each in self.sealed if each.seat is not seat))
        return submissions.as_seen(self.table, unshown, seat.view)

    def shape(self, seat: Seat) -> MoveShape:
        if self.who != "both":
            self.require_turn(seat)
        return MoveShapes(self._seen_by_sender(seat), seat, self.ask).whole()

    def moves(self, seat: Seat) -> Iterable[TableMove]:
        first, *others = self.ask.parts()
        if self.takes_any_text and not others:
            yield from (TableMove((Given(first, str(number)),)) for number in count(1))
        table = self._seen_by_sender(seat)
        # Parts that are each on offer may clash. A list that is too long to be shown is not worth checking to its end.
        for number, move in enumerate(all_moves(self.shape(seat))):
            if number > MOST_MOVES_CHECKED or not any(submissions.faults(self.submission_of(seat, move, None), table)):
                yield move

    def play(self, seat: Seat, move: TableMove, took: int | None) -> Step:
        made = self.submission_of(seat, move, took)
        refuse_any(submissions.faults(made, self._seen_by_sender(seat)), "clerk")
        unshown = [each for each in self.held if each.seat is not seat]
        before = submissions.as_seen(self.table, self.held, View.HOST)
        game, events = self._submitted(made)
        return game, [*events, *submissions.for_the_host(made, before, unshown)]

    def miss(self, seat: Seat) -> Step:
        return self._submitted(self.submission_of(seat, None, None))

    def submission_of(self, seat: Seat, move: TableMove | None, took: int | None) -> TableSubmission:
        return TableSubmission.made(seat, move, self.ask, self.label, took, self.table.layout)

    def _submitted(self, made: TableSubmission) -> tuple[Self, list[Event]]:
        seat = made.seat
        if self.who == "both":
            slots, events = self.slots.fill(seat, None if made.move is None else made)
            if slots.empty:
                return replace(self, slots=slots), events
            game, told = self._taken(replace(self, slots=slots).sealed, "simultaneous")
            return game, events + told if self.is_held else unsealed(events + told)
        if self.who == "any" and made.move is None and len(self.slots.empty) > 1:
            game, charged = replace(self, slots=Slots(empty=(seat.other,)))._charged(made)
            return game, [Event(made.in_words(), "any"), *charged]
        game, told = replace(self, turn=seat.other)._taken([made], "any" if self.who == "any" else "alternate")
        own = [Event(f"Held for {seat}: {made}", "held", to=seat.view, quiet=True)]
        return game, told + own if self.is_held and made.move else told

    def _taken(self, made: Sequence[TableSubmission], rule: str) -> tuple[Self, list[Event]]:
        """The step is over."""
        kept = [each for each in made if self.is_held and each.move]
        game, events = self._shown([each for each in made if each not in kept], rule)
        for each in kept:
            game = game._holding(each)
            events.append(Event(f"{each.seat} has submitted, and it is held.", "held"))
        for each in made:
            game, charged = game._charged(each)
            events += charged
        return replace(game, step=self.step + 1).as_usual(), events

    def _holding(self, made: TableSubmission) -> Self:
        """What only its sender can see is spent at once, unless a pile's new length would betray the option taken."""
        own = (place for place in made.sources if self.table.layout.audience(place) is made.seat.view)
        at_once = frozenset(place for place in own if len(made.ask.cards_from(place.name)) == 1)
        table = replace(made, sources=at_once).taken_from(self.table)
        return replace(self, table=table, held=(*self.held, replace(made, sources=made.sources - at_once)))

    def _shown(self, made: Sequence[TableSubmission], rule: str) -> tuple[Self, list[Event]]:
        if not made:
            return self, []
        table, said, events = self.table, self.said, []
        claimed = [spot for each in made for spot in each.placed]
        for each in made:
            contested = [spot for spot in each.placed if claimed.count(spot) > 1 or (spot, View.PUBLIC) in table.pieces]
            table = each.put_on(each.taken_from(table), contested)
            where = "there" if len(each.parts) == 1 else f"on {listed(contested, 'or')}"
            doubt = f" No piece is put {where}, since it is contested." if contested else ""
            events.append(Event(each.in_words() + doubt, rule, each.spots or ()))
            line = f"{each.label}: " + (f"“{brief(str(each))}”" if each.move else each.lapse)
            said = said.set(each.seat, (*said[each.seat], line)[-TEXTS_SHOWN:])
        to_judge = tuple(given.spots for each in made for given in each.parts if given.part.kind == "cell to cell")
        return replace(self, table=table, said=said, to_judge=to_judge), events

    def _charged(self, made: TableSubmission) -> tuple[Self, list[Event]]:
        """Time beyond the turn's own comes out of the bank, and a miss takes all of it."""
        if not self.setup.bank_seconds:
            return self, []
        bank = Place(TIME, made.seat)
        before = self.table.number(bank)
        cost = before if made.move is None else seconds_over(made.took, self.setup.turn_seconds or 0)
        if cost <= 0:
            return self, []
        left = max(0, before - cost)
        table = self.table.with_count(bank, left)
        text = f"{made.seat} has {table.written(bank)} left." if left else f"{made.seat}'s time bank is empty."
        return replace(self, table=table), [Event(text, "bank", quiet=bool(left))]

    def called(self, command: TurnCommand) -> tuple[Self, list[Event]]:
        usual = self.as_usual()
        is_held, ask = usual.is_held if command.is_held is None else command.is_held, command.ask or usual.ask
        seat = command.who if isinstance(command.who, Seat) else None
        texts = {"both": "calls on both players, in private", "any": "takes the first answer"}
        text = f"gives the turn to {seat}" if seat else texts[command.who]
        events = [Event(f"The host {text}{', and will hold what is sent' if is_held else ''}.", "awaited", quiet=True)]
        if not self.sealed:
            who: Literal["one", "both", "any"] = "one" if isinstance(command.who, Seat) else command.who
            return replace(self, turn=seat or self.turn, who=who, is_held=is_held, ask=ask, slots=Slots()), events
        sender = self.sealed[0].seat
        if command.who not in ("both", sender.other) or command.ask not in (None, self.ask):
            raise Illegal(f"{sender} has submitted, and that would be lost. Finish the round, or /undo.", "awaited")
        return replace(self, is_held=self.is_held if command.is_held is None else command.is_held), events

    def revealed(self, command: RevealHeld) -> tuple[Self, list[Event]]:
        own = ([at for at, each in enumerate(self.held) if each.seat is seat] for seat in command.seats)
        chosen = sorted(at for found in own for at in (found if command.shows_all else found[-1:]))
        if not chosen:
            whose = f"{command.seats[0]} has no" if len(command.seats) == 1 else "Neither player has a"
            raise Illegal(f"{whose} held submission.", "held")
        made = [self.held[at] for at in chosen]
        rest = tuple(each for at, each in enumerate(self.held) if at not in chosen)
        game, events = replace(self, held=rest)._shown(made, "held")
        told = (replace(e, text=f"Held since {m.label.lower()}: {e.text}") for e, m in zip(events, made, strict=True))
        return game, [replace(event, reveals="a held submission") for event in told]

    def next_round(self, command: RoundCommand) -> tuple[Self, list[Event]]:
        following = self._following_round()
        name = command.name or following
        counted = name if _NUMBERED.fullmatch(name) else following
        game = replace(self, round=name, counted_round=counted, round_began=self.step)
        return game, [Event(f"{name} begins.", "round")]

    def _following_round(self) -> str:
        """Revision 1 counted on only from a name that the host gave, and only if that ended in a number."""
        if self.revision == 1:
            if named := re.fullmatch(r"(.*?)([0-9]{1,9})", self.round):
                return f"{named[1]}{int(named[2]) + 1}"
        elif counted := _NUMBERED.fullmatch(self.counted_round):
            return f"{counted['before']}{int(counted['number']) + 1}{counted['total']}"
        elif self._steps_are_rounds:
            # The step in hand has been announced as this round, and is not yet played.
            return self.label
        return "Round 1" if self.step == 1 else "Round 2"


def brief(text: str, longest: int = LINE_LENGTH) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
