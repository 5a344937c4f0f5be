"""The contract between a game and the rest of the product."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args

from rules.chance import Chance
from rules.events import Event, Illegal, OutOfTurn, Refusal
from rules.moves.listing import all_moves
from rules.moves.plugin_notation import notation_of
from rules.moves.shapes import MoveShape, Parts, Text
from rules.observation import Button, Observation, Piece, Term
from rules.reach import Overruled, Reach
from rules.scene import Scene, Sheet, Token
from rules.seats import DMO, Pair, Seat, View
from rules.setup import Setup, Tie, with_time_option
from rules.wording import figure, listed, signed

if TYPE_CHECKING:
    from rules.table.state import Table

SetupT = TypeVar("SetupT", bound=Setup)
MoveT = TypeVar("MoveT")

MISS = "miss"
"""The canonical form of an enforcement that acts as a time-out."""


@dataclass(frozen=True)
class Prompt:
    """What a player is awaited for. It is public."""

    text: str
    """Follows both "Ana to" and "You are still to", so it holds no "their" or "your": "place a stone"."""
    example: str = ""
    seconds: int | None = None
    """The time that this player has, up to their deadline."""
    lateness_costs: bool = False
    """Whether the game puts a price of its own on lateness, so that a late move is neither refused nor a warning."""
    prepare: int = 0
    """Seconds of preparation before `seconds` begin."""
    board_for: int | None = None
    """If set, the players get the board for only this many seconds, at the end of the preparation."""
    is_private: bool | None = None
    """Whether the move is a secret, which `dmhost check` then tests. By default it is if both players are awaited."""
    bank: int = 0
    """How much of `seconds` is the player's time bank."""
    number: int = 0
    """Tells two questions apart that are worded alike, where nothing else shows that a new step has begun."""
    same_clock: bool = False
    """Whether the deadline of the step before holds for this one too."""
    needs_time: bool = False
    """Whether a move is refused unless the time that it took is known."""
    is_pretence: bool = field(default=False, compare=False)
    """Whether the player is only shown as awaited, so that nobody learns that their move is in. This is not public."""


class HostQuestion(NamedTuple):
    """What the host must `/answer` before play goes on."""

    prompt: str
    options: Sequence[str] | None
    """None if they cannot all be listed."""


@dataclass(frozen=True)
class Outcome:
    winner: Seat | None
    """None is a tie that the host must settle."""
    cause: str
    rule: str


class Price(NamedTuple):
    """What the rules charge for sending a refused line again."""

    what: str
    """A phrase: "a reserve for sending it again, and 2 periods for its 200 seconds"."""
    choice: str
    """The word after the name in the `/enforce` that charges it, or "" if no such enforcement would be accepted."""


@dataclass(frozen=True, kw_only=True)
class Game(ABC, Generic[SetupT, MoveT]):
    """An immutable position. Subclass it as `Game[ItsSetup, ItsMove]`, and make the subclass a frozen dataclass."""

    page: ClassVar[str] = ""
    """The rule page, for a game that is not shipped with one."""
    latest_revision: ClassVar[int] = 1
    held_revisions: ClassVar[Mapping[str, Sequence[int]]] = {}
    """For a series: each game that it holds, with that game's revision under each revision of the series."""
    usual_seconds: ClassVar[int | None] = None
    """The published time for an ordinary turn. `turn_seconds` replaces it, and scales every prompt in proportion."""
    has_points: ClassVar[bool] = False
    scores_are: ClassVar[str] = "Score"
    commands: ClassVar[Mapping[str, str]] = {}
    """The game's own host commands, each with a line of help."""
    draws_scores: ClassVar[bool] = True
    """Whether the picture shows `scores` where the scene gives none."""
    host_judges: ClassVar[bool] = False
    """Whether only the host can end the game. Rulings then need no reason."""

    search_pace: ClassVar[int] = 0
    """About how many positions the computer can look at in a second. It is 0 if the game has secrets or chance."""
    search_key_is_exact: ClassVar[bool] = True

    timeout_cancels_refusal: ClassVar[bool] = True
    """Whether a time-out ends the chance to enforce the player's refused line."""

    setup: SetupT
    chance: Chance
    revision: int = 1
    turn: Seat = DMO
    """Who is to move or, in a game with roles, who has the first role."""
    points: Pair[int] = Pair(0, 0)  # noqa: RUF009
    outcome: Outcome | None = None

    @classmethod
    def setup_model(cls) -> type[Setup]:
        arguments = (get_args(base) for kind in cls.__mro__ for base in vars(kind).get("__orig_bases__", ()))
        declared = next((args[0] for args in arguments if args and isinstance(args[0], type)), Setup)
        return with_time_option(declared, cls.usual_seconds)

    # What every game says.

    def begin(self) -> AnyGame:
        """The first position of a match, from one that has only its setup, chance and revision."""
        return self

    @abstractmethod
    def awaited(self) -> Mapping[Seat, Prompt]:
        """A prompt, not a gate: `shape` decides who is out of turn. Not asked once there is an outcome."""

    def shape(self, seat: Seat) -> MoveShape:
        """What this player may send now, or an OutOfTurn. `str(move)` must parse as the same move.

        A game may read its moves for itself instead, with `read` and `moves`.
        """
        notation = notation_of(self, seat)
        return Parts(Text(), make=notation.parse) if self.takes_any_text else notation

    @abstractmethod
    def play(self, seat: Seat, move: MoveT, took: int | None) -> Step:
        """The next position and its events, or a Refusal."""

    @abstractmethod
    def scene(self, view: View) -> Scene: ...

    # What a game may say differently.

    def opening_events(self) -> Sequence[Event]:
        """What is told before anybody has moved. It is asked of the first position."""
        return ()

    def opened(self) -> Step:
        """What follows at once from the opening choice, such as a deal. By now `turn` is whoever goes first."""
        return self, []

    def moves(self, seat: Seat) -> Iterable[MoveT]:
        """An awaited player's legal moves, lazily and once each, without claims or challenges.

        By default, all that the shape offers. Give them here where that is not exact.
        """
        return all_moves(self.shape(seat))

    def play_unread(self, seat: Seat, refusal: Refusal, took: int | None) -> Step:
        """What a message that could not be read does. It is refused, unless its time alone ends the game."""
        raise refusal

    def lists_all_moves(self, seat: Seat) -> bool:
        """Whether `moves` leaves none out, as it must where a move may be any words."""
        return True

    def improvised(self, seat: Seat, random: Random) -> str | None:
        """A random legal move in canonical form, from a game that can find one faster than by trying its shape."""
        return None

    def miss(self, seat: Seat) -> Step:
        """An awaited player's time ran out. Unless `enforce` is replaced, its events must suit an invalid line too."""
        return self, [_still_awaited(seat)]

    def remedy(self, seat: Seat, text: str, took: int | None, choice: str) -> str:
        """What `/enforce` applies for this refused text, in a canonical form that `enforce` is given."""
        if choice:
            raise Refusal("usage", f"In this game /enforce takes only a name, not “{choice}”.", "enforce")
        return MISS

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        """By default an invalid line costs what a time-out does. It is told to those who hear of the miss."""
        game, events = self.miss(seat)
        if list(events) == [_still_awaited(seat)]:
            return game, [no_penalty(seat)]
        audience = events[0].to if events else View.PUBLIC
        return game, [Event(f"{seat}'s message was invalid.", "enforce", to=audience, quiet=True), *events]

    def price_of_retry(self, seat: Seat, took: int | None) -> Price | None:
        """What a second try costs, if anything, after a line with that time was refused in this position."""
        return None

    def award(self, seat: Seat, points: int) -> Step:
        if not self.has_points:
            raise Illegal("This game has no points to award.", "award")
        event = Event(f"The host awards {seat} {signed(points)}.", "award")
        return replace(self, points=self.points.add(seat, points)), [event]

    def read_command(self, text: str, seat_named: Callable[[str], Seat | None]) -> str:
        """The canonical form, naming seats, of a line that begins with one of `commands`."""
        return text

    def command(self, text: str) -> Step:
        raise Refusal("usage", f"This game has no command {text.split()[0]}.")

    def overrulable(self) -> Reach | None:
        """What the host can overrule. A game that gives this gives `overruled` too."""
        return None

    def overruled(self, changed: Overruled) -> Step:
        """This position with the host's changes. It scores nothing, but ends the game if that position would."""
        raise NotImplementedError

    def own_table(self) -> Table | None:
        """For a game that is played on a table already. The host then overrules that, through `with_table`."""
        return None

    def with_table(self, table: Table) -> Step:
        raise NotImplementedError

    # What a game may tell the computer's search.

    def for_search(self) -> AnyGame | None:
        """This position with nothing in it, or to come of it, that a player cannot see. None if there is no such."""
        return self if self.search_pace else None

    def moves_to_weigh(self, seat: Seat) -> Iterable[MoveT]:
        """The legal moves with any right claim added, less any that cannot be the best."""
        return self.moves(seat)

    def search_key(self) -> Hashable | None:
        """The same for positions from which play goes the same way, however they were reached."""
        return None

    # What a game may show. Others look through `observe`.

    def scores(self, view: View) -> Pair[float] | None:
        return self.points if self.has_points else None

    def cells(self, view: View) -> Mapping[str, Piece]:
        """By default the tokens on the scene's one lettered board that have a player's colour or a name."""
        boards = [board for board in self.scene(view).boards if board.column_labels]
        tokens = [mark for mark in boards[0].marks if isinstance(mark, Token)] if len(boards) == 1 else []
        pieces = {str(t.cell): Piece(t.colour if isinstance(t.colour, Seat) else None, t.name or None) for t in tokens}
        return {cell: piece for cell, piece in pieces.items() if any(piece)}

    def hands(self, view: View) -> Pair[Sequence[str] | None] | None:
        """A hand is None for a viewer who may not see it."""
        return None

    def counters(self, view: View) -> Mapping[str, float | str | None]:
        """By name. Here and in `piles`, None stands for what the viewer may not see."""
        return {}

    def piles(self, view: View) -> Mapping[str, Sequence[str | None]]:
        return {}

    def buttons(self) -> Sequence[Button]:
        return ()

    def click_words(self, seat: Seat) -> Sequence[str] | None:
        """The words that the desk offers for a move, where those of its shape will not do."""
        return None

    def after_click(self, text: str, spots: Sequence[str]) -> str:
        """The move so far, after a click on a word or a cell at the desk, or a drag between two cells."""
        return " ".join([text.rstrip(), *spots]).lstrip()

    def bout(self) -> tuple[str, AnyGame] | None:
        """In a series, the id and position of the game being played."""
        return None

    def briefing(self) -> Sequence[str]:
        """Public sentences about this match's setup, for the opening post. It is asked of the first position."""
        return ()

    def hints(self) -> Sequence[str]:
        """What helps the host to judge. No player ever sees it."""
        return ()

    def host_question(self) -> HostQuestion | None:
        return None

    def script_draws(self) -> Sequence[str]:
        """For the host: each draw that a game's script has made so far, in words."""
        return ()

    def source_lines(self, before: AnyGame | None) -> Sequence[str]:
        """For the host: the lines of a game's script that led here from that position."""
        return ()

    def glossary(self) -> Mapping[str, Term]:
        """What players may ask about by name, such as each card, with a public answer."""
        return {}

    def sheets(self, view: View) -> Sequence[Sheet]:
        """Reference pictures of the setup: public ones for the rules posts, and the host's for `preview`."""
        return ()

    # Conveniences.

    @property
    def takes_any_text(self) -> bool:
        """Whether a message is a move just as it was written, so that only the host can tell it from chat."""
        return self.host_judges

    @property
    def inner(self) -> AnyGame | None:
        """The game that this position holds, if it is an opening step or a series."""
        return None

    @property
    def in_play(self) -> AnyGame:
        """The game whose turn it is: a series' bout, or else this one."""
        bout = self.bout()
        return bout[1].in_play if bout else self

    def observe(self, view: View) -> Observation:
        return Observation(self, view)

    def waiting(self) -> Mapping[Seat, Prompt]:
        """Who is awaited, under the host's time limit. The DMO comes first, and nobody once there is an outcome."""
        setup, waiting = self.in_play.setup, {}
        for seat, prompt in () if self.outcome else sorted(self.awaited().items()):
            seconds = setup.scaled(prompt.seconds)
            waiting[seat] = prompt if seconds == prompt.seconds else replace(prompt, seconds=seconds)
        return waiting

    def really_awaited(self) -> Mapping[Seat, Prompt]:
        """Those of the awaited who really have a move still to send. Only the host may know it."""
        return {seat: prompt for seat, prompt in self.waiting().items() if not prompt.is_pretence}

    def require_turn(self, seat: Seat) -> None:
        awaited = self.waiting()
        if seat not in awaited:
            others = listed(f"{other} is to {prompt.text}" for other, prompt in awaited.items())
            raise OutOfTurn(f"It is not {seat}'s turn: {others}.")

    def won_by(self, winner: Seat | None, cause: str, rule: str) -> Self:
        """This position, ended. The cause is a clause, without a full stop."""
        return replace(self, outcome=Outcome(winner, cause, rule))

    def decided(
        self, scores: Pair[int], rule: str, level: Seat | Tie = "host", why: str = "the setup settles it"
    ) -> Self:
        """This position, ended on points. If they are level, `level` wins, because of `why`."""
        if leader := scores.leader():
            return self.won_by(leader, f"more points, {figure(scores[leader])} to {figure(scores[leader.other])}", rule)
        if level == "host":
            return self.won_by(None, f"level at {figure(scores.dmo)} each", "tie")
        return self.won_by(Seat(level), f"level at {figure(scores.dmo)} each, and {why}", rule)


def _still_awaited(seat: Seat) -> Event:
    return Event(f"{seat} missed the deadline, and is still awaited.", "timeout", quiet=True)


def no_penalty(seat: Seat, audience: View = View.PUBLIC) -> Event:
    text = f"{seat}'s message was invalid. There is no penalty, and {seat} is still awaited."
    return Event(text, "enforce", to=audience, quiet=True)


AnyGame = Game[Any, Any]
Step = tuple[AnyGame, Sequence[Event]]
