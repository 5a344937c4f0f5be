"""A script's game: how moves, time-outs and the host's answers resume the script."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, Self

from rules.chance import Chance
from rules.events import SEALED_MOVES, WHAT_FOLLOWS, Ambiguous, Event, Illegal, OutOfTurn, Refusal, Unreadable
from rules.game import AnyGame, Outcome, Step
from rules.moves import exact, strict
from rules.moves.shapes import ChosenMove, MoveShape
from rules.parts.sealed import Slots
from rules.reach import OVERRULE
from rules.script_id import BY_HAND
from rules.scripts import by_hand, clicks, legal_moves, overruling, telling
from rules.scripts.clocks import on_a_clock
from rules.scripts.page import RULES
from rules.scripts.pauses import NoLegalMove, Pause
from rules.scripts.position import ScriptPosition, Sent
from rules.scripts.questions import for_the_sandbox, in_words
from rules.scripts.reports import Asking
from rules.scripts.search_key import search_key
from rules.scripts.settings import setup_model_of
from rules.scripts.shown import SCORE
from rules.scripts.source import script_of
from rules.scripts.worker import Start
from rules.seats import SEATS, Pair, Seat, View
from rules.setup import Setup
from rules.table.layout import Place
from rules.table.reading.words import SeatNamed
from rules.table.state import Table
from rules.wording import signed

ANSWER = "/answer"
SEARCH_PACE = 400
"""Going back to a position loads the whole paused script, which takes milliseconds."""
ONLY_WHAT_IS_SHOWN = (
    "The script goes on from this. But a ruling reaches only what is shown, and not the script's own variables."
)


@dataclass(frozen=True)
class SwappedChance(Chance):
    """For the search for leaks: the same draws, but with two things changing places in some, by their numbers."""

    swaps: tuple[tuple[int, tuple[float, float]], ...] = ()


@dataclass(frozen=True, kw_only=True)
class ScriptGame(ScriptPosition):
    """Each script has a subclass, which `game_of` makes."""

    search_key_is_exact = False
    commands = {  # noqa: RUF012
        ANSWER: "VALUE: answer what the script has asked you.",
        BY_HAND: "Stop the script, and judge the rest of the match yourself, from the table as it stands.",
    }

    def begin(self) -> AnyGame:
        swaps = dict(self.chance.swaps) if isinstance(self.chance, SwappedChance) else {}
        pause = Pause.first(Start(self.script, self.chance.seed, self.setup.for_the_script(), swaps))
        game = self._at(pause)
        return replace(game, opening=telling.with_posts((), self, game))

    def shape(self, seat: Seat) -> MoveShape:
        self._question_for(seat)
        return self.pause.offer(seat.value).shape

    def _question_for(self, seat: Seat) -> Asking:
        """The open question, if this player may answer it, or change their answer."""
        question = self.question
        if question is None:
            raise OutOfTurn("Nobody is to move until the host has made a ruling.")
        if seat.value not in question.options and question.is_silent:
            raise OutOfTurn(f"{seat} has nothing to send this time.")
        if seat not in self.slots.empty and not (question.kind == "ask_both" and seat.value in question.options):
            self.require_turn(seat)
        return question

    def moves(self, seat: Seat) -> Iterable[ChosenMove]:
        self._question_for(seat)
        return legal_moves.legal_moves(self.pause, seat)

    def lists_all_moves(self, seat: Seat) -> bool:
        return legal_moves.are_all_listed(self.pause, seat)

    def improvised(self, seat: Seat, random: Random) -> str | None:
        self._question_for(seat)
        move = legal_moves.random_legal_move(self.pause, seat, random)
        return move.text if move else None

    def click_words(self, seat: Seat) -> Sequence[str]:
        return clicks.words_in_turn(self.shape(seat))

    def after_click(self, text: str, spots: Sequence[str]) -> str:
        return clicks.after_click(self, text, spots)

    def search_key(self) -> Hashable:
        return search_key(self.pause)

    def play(self, seat: Seat, move: ChosenMove, took: int | None) -> Step:
        question = self._question_for(seat)
        if doubt := self.pause.offer(seat.value).doubt_about(move.text):
            raise Ambiguous(doubt, RULES)
        [(refusal, is_secret)] = self.pause.judged(seat, [move.value])
        if refusal:
            raise Illegal(refusal, RULES)
        sent = Sent(move, took, is_secret or question.secrecy == "always")
        return self._filled(question, seat, sent)

    def miss(self, seat: Seat) -> Step:
        question = self._question_for(seat)
        return self._filled(question, seat, None) if self._can_be_missed(question) else super().miss(seat)

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        question = self._question_for(seat)
        if not self._can_be_missed(question):
            return super().enforce(seat, remedy, took)
        return replace(self, enforced=(*self.enforced, (seat, took)))._filled(question, seat, None)

    @staticmethod
    def _can_be_missed(question: Asking) -> bool:
        return question.has_missed or question.kind == "race"

    def _filled(self, question: Asking, seat: Seat, sent: Sent | None) -> Step:
        """The player's move is in, or with None, they have missed."""
        if question.kind == "ask_both":
            slots, own = self.slots.fill(seat, sent)
            if sent is None:
                own[0] = replace(own[0], text=f"{seat} has missed this move, and the game's rule for that applies.")
            if question.is_silent:
                own = [replace(own[0], continues=bool(slots.empty))]
            game = replace(self, slots=slots)
            return (game, own) if slots.empty else game._resolved(question, slots, own)
        slots = Slots(self.slots.moves.set(seat, sent), tuple(other for other in self.slots.empty if other is not seat))
        if sent is None and slots.empty:
            return replace(self, slots=slots), self._told(question, seat, None)
        return self._resolved(question, slots, self._told(question, seat, sent))

    def _told(self, question: Asking, seat: Seat, sent: Sent | None) -> list[Event]:
        """A player's answer, as the room hears of it; and if it is a secret, as they do themselves."""
        is_enforced = seat in dict(self.enforced)
        if sent and not sent.is_secret:
            return [telling.move_told(seat, sent, self.pause.offer(seat.value).takes_text)]
        if sent:
            return [Event(f"In secret, for {seat}: {sent}", RULES, to=seat.view, quiet=True), telling.move_is_in(seat)]
        if question.secrecy == "always" and question.kind != "race":
            # To say that they missed would tell the room what they get in place of a move.
            return [telling.miss_told(seat, is_enforced, seat.view), telling.move_is_in(seat)]
        return [telling.miss_told(seat, is_enforced)]

    def _resolved(self, question: Asking, slots: Slots[Sent], events: list[Event]) -> Step:
        """Everybody who must has answered, so the script goes on."""
        answered = [seat for seat in SEATS if seat.value in question.options and seat not in slots.empty]
        reveals = "" if self.script.is_open else WHAT_FOLLOWS
        if question.kind == "ask_both":
            events = [*events, *self._unsealed(question, slots, answered)]
            # The echo of a move that stays secret is still worth posting, as that of a revealed one is not.
            stays_secret = question.secrecy == "always" or any(sent and sent.is_secret for sent in slots.moves)
            reveals = reveals if stays_secret else SEALED_MOVES
        moves = {seat.value: for_the_sandbox(sent.move.value) for seat in answered if (sent := slots.moves[seat])}
        took = {seat.value: self._took(question, seat, slots.moves[seat]) for seat in answered}
        game, charges = self._charged(answered, slots) if self.clock.has_banks else (self, [])
        return game._resumed("moves", (moves, took), [*events, *charges], reveals)

    def _unsealed(self, question: Asking, slots: Slots[Sent], answered: Sequence[Seat]) -> list[Event]:
        if question.secrecy == "always" and (question.is_silent or len(answered) > 1):
            return [Event("Both moves are in.", RULES)]
        told = (event for seat in answered for event in self._told(question, seat, slots.moves[seat]))
        return [event for event in told if event.to is View.PUBLIC]

    def _took(self, question: Asking, seat: Seat, sent: Sent | None) -> int | None:
        if sent is None:
            return self.clock.time_out_took(seat, self.setup.turn_seconds)
        # No such move is ever entered without its time, but one is tried that way, to see if it is legal.
        return (0 if question.is_timed else None) if sent.took is None else int(sent.took)

    def _charged(self, answered: Sequence[Seat], slots: Slots[Sent]) -> tuple[Self, list[Event]]:
        """A time-out has run through the whole reserve."""
        clock, enforced, events = self.clock, dict(self.enforced), []
        for seat in answered:
            sent = slots.moves[seat]
            if sent or seat in enforced:
                clock = clock.charged(seat, sent.took if sent else enforced[seat], self.setup.turn_seconds)
            else:
                clock = clock.emptied(seat)
            if clock.banks[seat] != self.clock.banks[seat]:
                events.append(Event(f"{seat} has {on_a_clock(clock.banks[seat])} in reserve.", RULES, quiet=True))
        return replace(self, clock=clock), events

    def _resumed(self, request: str, details: Any, first: Sequence[Event], reveals: str) -> Step:
        game = self._at(self.pause.after(request, details))
        events = telling.with_posts(first, self, game)
        if game.question and not any(event.to is View.PUBLIC for event in events):
            # Without a post, the room would not get its prompt.
            events.append(Event("Play goes on.", RULES))
        return game, telling.with_marks(events, game, reveals)

    def _at(self, pause: Pause) -> Self:
        """This game, once the script has gone on to that pause."""
        clock = self.clock.set_to(*pause.clock) if pause.clock else self.clock
        stage, stage_began = self.stage, self.stage_began
        if stages := [each.text for each, _ in pause.happened if each.kind == "stage"]:
            stage = telling.stage_name(stages[-1])
            stage_began = self.asked if stage and stage != self.stage else stage_began if stage else 0
        asking, asked = pause.asking, self.asked
        seats = tuple(seat for seat in SEATS if asking and seat.value in asking.options)
        if asking and seats:
            clock, asked = clock.for_question(asking), asked + 1
        outcome = _outcome(*pause.ending) if pause.ending else None
        return replace(
            self,
            pause=pause,
            slots=Slots(empty=seats),
            enforced=(),
            clock=clock,
            asked=asked,
            stage=stage,
            stage_began=stage_began,
            opening=(),
            outcome=outcome,
        )

    def award(self, seat: Seat, points: int) -> Step:
        place, table = Place(SCORE, seat), self.shown.table
        if place not in table.counters:
            raise Illegal("This game shows no score, so it has no points to award.", "award")
        game, events = self.with_table(table.added(place, points))
        return game, [Event(f"The host awards {seat} {signed(points)}.", "award"), *events]

    def own_table(self) -> Table:
        return self.shown.table

    def with_table(self, table: Table) -> Step:
        """The same question stays open, but with its options worked out again if they are a function."""
        try:
            pause = self.pause.after("overrule", overruling.changes_between(self.shown, table))
        except NoLegalMove:
            raise Illegal("That would leave the open question with no legal move.", OVERRULE) from None
        was, now = self.pause.asking, pause.asking
        if was and now and (was.kind, was.prompt, was.options.keys()) == (now.kind, now.prompt, now.options.keys()):
            game, events = replace(self, pause=pause)._without_lapsed_moves()
        elif self.slots.moves != Slots().moves:
            raise Illegal("That would change who is asked, and a sealed move would be lost. First /undo it.", OVERRULE)
        else:
            game, events = self._at(pause), []
        reach = Event(ONLY_WHAT_IS_SHOWN, OVERRULE, to=View.HOST, quiet=True, is_aside=True)
        return game, [*telling.with_posts(events, self, game), reach]

    def _without_lapsed_moves(self) -> tuple[Self, list[Event]]:
        """A sealed move that the host's change has made illegal must be sent anew."""
        game, events = self, []
        for seat, sent in ((seat, sent) for seat in SEATS if (sent := self.slots.moves[seat])):
            try:
                move = strict.parse(self.pause.offer(seat.value).shape, sent.move.text)
                is_legal = not self.pause.judged(seat, [move.value])[0].refusal
            except (Illegal, Unreadable):
                is_legal = False
            if not is_legal:
                empty = tuple(each for each in SEATS if each is seat or each in game.slots.empty)
                game = replace(game, slots=Slots(game.slots.moves.set(seat, None), empty))
                text = f"After the ruling, {seat}'s sealed move is no longer legal. {seat} must send another."
                events.append(Event(text, OVERRULE, to=seat.view, quiet=True, is_aside=True))
        return game, events

    def read_command(self, text: str, seat_named: SeatNamed) -> str:
        name, _, rest = text.strip().partition(" ")
        if name == BY_HAND:
            if rest:
                raise Refusal("usage", f"Write {BY_HAND} alone. To tell the players why, use /say.")
            return BY_HAND
        shape, words = self._answer_shape(), rest.split()
        if not words:
            raise Refusal("usage", " ".join(self.hints()))
        # The host may cut a player's name short here, as in any command.
        spans = (" ".join(words[at:end]) for at in range(len(words[:20])) for end in range(at + 1, len(words[:20]) + 1))
        named = [(span, seat_named(span)) for span in dict.fromkeys(spans)]
        names: exact.ChatNames = Pair.of(lambda seat: [span for span, found in named if found is seat])
        try:
            return f"{ANSWER} {exact.read(shape, rest.strip(), Seat.DMO, is_confirmed=True)}"
        except Refusal:
            return f"{ANSWER} {exact.read(shape, rest.strip(), Seat.DMO, names, is_confirmed=True)}"

    def _answer_shape(self) -> MoveShape:
        if not (self.pause.asking and self.pause.asking.kind == "ask_host") or self.outcome:
            raise Refusal("illegal", "The script is not asking you anything just now.", RULES)
        return self.pause.offer("").shape

    def command(self, text: str) -> Step:
        if text == BY_HAND:
            return by_hand.handed_over(self)
        answer = strict.parse(self._answer_shape(), text.removeprefix(f"{ANSWER} "))
        if doubt := self.pause.offer("").doubt_about(answer.text):
            raise Ambiguous(doubt, RULES)
        assert self.pause.asking
        said = f"Your answer to “{self.pause.asking.prompt}”: {in_words(answer.value)}"
        own = Event(said, RULES, to=View.HOST, quiet=True, reveals=WHAT_FOLLOWS)
        return self._resumed("moves", ({"": for_the_sandbox(answer.value)}, {}), [own], WHAT_FOLLOWS)


def _outcome(winner: Seat | None, cause: str) -> Outcome:
    if winner is None:
        return Outcome(None, "it is a tie", "tie")
    return Outcome(winner, cause.rstrip(".") or "by the rules", RULES)


@lru_cache(maxsize=32)
def game_of(text: str) -> type[ScriptGame]:
    """The game of the script with this text, or a ScriptFault."""
    script = script_of(text)
    model = setup_model_of(script)

    class OneScript(ScriptGame):
        @classmethod
        def setup_model(cls) -> type[Setup]:
            return model

    OneScript.script = script
    OneScript.search_pace = SEARCH_PACE if script.is_open else 0
    return OneScript
