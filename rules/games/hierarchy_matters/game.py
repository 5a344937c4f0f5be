"""Placing the statues, the replacements that misses earn, and the count."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.cells import Cell
from rules.events import Event, Illegal, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.hierarchy_matters import picture
from rules.games.hierarchy_matters.battles import (
    BATTLES,
    GRID,
    KINDS,
    SPACES,
    STRENGTHS,
    PairRule,
    Statue,
    StatueBattle,
    Statues,
    crowded,
)
from rules.moves.shapes import (
    Cells,
    Joining,
    Maybe,
    MoveShape,
    OneOf,
    Parts,
    Typed,
    WithSynonyms,
    Words,
    verb,
    word,
)
from rules.observation import Piece
from rules.parts.claims import PASS_SYNONYMS
from rules.parts.hand import Hand
from rules.parts.opening import CHALLENGER_LOSES, TURN_SECONDS, ChallengerSetup, opening
from rules.reach import OVERRULE, Overruled, Reach, for_each, require
from rules.scene import Panel, Scene, Sheet
from rules.seats import SEATS, Pair, Seat, View
from rules.setup import option
from rules.wording import counted, listed, signed, spaced

REPLACEMENT_SECONDS = 120
STATUES = Words(
    KINDS,
    {str(strength): kind for kind, strength in STRENGTHS.items()},
    what="statue",
    may_be_cut=True,
    after=("a", "the", "my", "to", "into"),
)
NICKNAMES = {
    "mouse": "rat",
    "weakest": "rat",
    "bird": "crow",
    "raven": "crow",
    "gecko": "lizard",
    "strongest": "monster",
}


class HierarchySetup(ChallengerSetup):
    pair: PairRule = option("anyone", "Whose two alike make a pair: anyone, or opposed if each player must own one.")


@dataclass(frozen=True)
class StatuePlacement:
    cell: Cell
    kind: str
    free: bool = False

    def __str__(self) -> str:
        return f"{self.cell} {self.kind}{' free' if self.free else ''}"


def _placement(cell: Cell, kind: str, free: str | None) -> StatuePlacement:
    return StatuePlacement(cell, kind, bool(free))


@dataclass(frozen=True)
class Replacement:
    cell: Cell
    kind: str

    def __str__(self) -> str:
        return f"replace {self.cell} {self.kind}"


PASS = "pass"
Move = StatuePlacement | Replacement | str


@dataclass(frozen=True, kw_only=True)
class HierarchyMatters(Game[HierarchySetup, Move]):
    usual_seconds = TURN_SECONDS
    search_pace = 2000
    latest_revision = 2
    has_points = True

    statues: Statues = field(default_factory=dict)
    hands_held: Pair[Hand[str]] = Pair(Hand(KINDS), Hand(KINDS))  # noqa: RUF009
    has_free: Pair[bool] = Pair(True, True)  # noqa: RUF009
    misses: Pair[int] = Pair(0, 0)  # noqa: RUF009
    replacers: tuple[Seat, ...] = ()
    """Who has earned each replacement, in the order of the misses."""
    replacing: int | None = None
    """Which of those is being made, once the placing is over."""

    def begin(self) -> AnyGame:
        return opening(self, self.setup.challenger)

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.replacing is None:
            return {self.turn: Prompt("place a statue", "b1 rat", TURN_SECONDS)}
        text = f"replace one of {self.turn.other}'s statues, or pass"
        return {self.turn: Prompt(text, "replace b1 rat", REPLACEMENT_SECONDS)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        statue, is_replacing = Joining("statue"), self.replacing is not None
        replacing = verb("replace", "change", "swap", may_be_left_out=is_replacing)
        replacing = replacing.offering(["replace"] if is_replacing else [])
        moves = OneOf(
            None if is_replacing else Parts(Cells(), STATUES, statue, Maybe(word("free")), make=_placement),
            Parts(replacing, Cells(), Maybe(Typed(STATUES)), STATUES, statue, make=self._replacement),
            Typed(Parts(replacing, STATUES, Cells(), STATUES, make=lambda _, a, at, b: self._replacement(_, at, a, b))),
            verb(PASS).offering([PASS] if is_replacing else []),
        )
        synonyms = {**NICKNAMES, "freebie|wildcard": "free", **(PASS_SYNONYMS if is_replacing else {})}
        synonyms |= {rf"{kind} \(?{strength}\)?": kind for kind, strength in STRENGTHS.items()}
        if len(held := list(self.hands_held[seat])) == 1 and not is_replacing:
            synonyms[rf"last (?:one|statue)(?!.*(?:{'|'.join(KINDS)}))"] = held[0]
        return WithSynonyms(moves, synonyms)

    def _replacement(self, _: str, cell: Cell, old: str | None, new: str) -> Replacement:
        if self.replacing is None:
            raise Illegal("A statue is replaced only at the end, and only after an opponent's miss.", "replace")
        if old and cell in self.statues and self.statues[cell].kind != old:
            raise Illegal(f"{cell} holds a {self.statues[cell].kind}, not a {old}.", "replace")
        return Replacement(cell, new)

    def play(self, seat: Seat, move: Move, took: int | None) -> Step:
        if isinstance(move, StatuePlacement):
            return self._placed(seat, move)
        if isinstance(move, Replacement):
            return self._replaced(seat, move)
        if self.replacing is None:
            raise Illegal("A turn cannot be passed while you have a legal space: place a statue.", "pass")
        return self._next_replacement([Event(f"{seat} replaces nothing.", "replace")])

    def miss(self, seat: Seat) -> Step:
        if self.replacing is not None:
            return self._next_replacement([Event(f"{seat} gave no valid answer, so replaces nothing.", "replace")])
        game = replace(self, misses=self.misses.add(seat, 1))
        if self.misses[seat]:
            told = f"{seat} misses again, and loses the turn. At the end {seat.other} may replace one of their statues."
            game = replace(game, replacers=(*self.replacers, seat.other))
        else:
            told = f"{seat} misses for the first time, and loses the turn."
        # In revision 1 the turn came straight back, so a player who had stopped playing kept the game open for ever.
        if self.revision == 1 or self._spaces(seat.other):
            return game._next_turn([Event(told, "miss")])
        ending = Event(f"{seat.other} has no legal space, so the placing is over.", "miss")
        return game._next_replacement([Event(told, "miss"), ending])

    def _placed(self, seat: Seat, move: StatuePlacement) -> Step:
        faults = {
            "place": self._space_faults(move.cell),
            "crowding": [
                f"The battle at {battle} already touches two of {seat}'s statues, on {listed(own)}."
                for battle, own in crowded(move.cell, seat, self.statues).items()
                if move.cell in SPACES and move.cell not in self.statues
            ],
            "free" if move.free else "hand": self._kind_faults(seat, move),
        }
        if broken := [rule for rule in faults if faults[rule]]:
            refuse_any((fault for rule in broken for fault in faults[rule]), broken[0])
        game = replace(self, statues={**self.statues, move.cell: Statue(seat, move.kind)})
        told = f"{seat} places a {move.kind} ({STRENGTHS[move.kind]}) on {move.cell}"
        if move.free:
            event = Event(f"{told}, as their free placement.", "free", [move.cell])
            return replace(game, has_free=self.has_free.set(seat, False))._next_turn([event])
        hand, events = self.hands_held[seat].after(move.kind), [Event(f"{told}.", "place", [move.cell])]
        if not hand.played:
            events.append(Event(f"{seat} gets all five kinds back.", "hand", quiet=True))
        return replace(game, hands_held=self.hands_held.set(seat, hand))._next_turn(events)

    def _space_faults(self, cell: Cell) -> list[str]:
        if cell in self.statues:
            return [f"{cell} already holds {self.statues[cell].owner}'s {self.statues[cell].kind}."]
        if cell in BATTLES:
            return [f"{cell} is a battle, and statues stand on the spaces beside it."]
        return [] if cell in SPACES else GRID.off_board([cell]) or [f"{cell} is a notch in the board, not a space."]

    def _kind_faults(self, seat: Seat, move: StatuePlacement) -> list[str]:
        hand, faults = self.hands_held[seat], []
        if move.free and not self.has_free[seat]:
            faults.append(f"{seat} has used their one free placement.")
        if move.free and move.kind in hand:
            faults.append(f"{seat} holds a {move.kind}, so leave out “free”.")
        if not move.free and move.kind not in hand:
            faults.append(f"{seat} has placed their {move.kind}, and still holds {listed(hand)}.")
            if self.has_free[seat]:
                faults.append("To spend the one free placement on it, add “free”.")
        return faults

    def _replaced(self, seat: Seat, move: Replacement) -> Step:
        old = self.statues.get(move.cell)
        if old is None or old.owner is seat:
            raise Illegal(f"{move.cell} holds no statue of {seat.other}'s.", "replace")
        if old.kind == move.kind:
            raise Illegal(f"{move.cell} already holds a {old.kind}. Name another kind, or pass.", "replace")
        told = f"{seat} replaces {old.owner}'s {old.kind} on {move.cell} with a {move.kind} ({STRENGTHS[move.kind]})."
        game = replace(self, statues={**self.statues, move.cell: Statue(old.owner, move.kind)})
        return game._next_replacement([Event(told, "replace", [move.cell])])

    def _spaces(self, seat: Seat) -> list[Cell]:
        return [cell for cell in SPACES if cell not in self.statues and not crowded(cell, seat, self.statues)]

    def _next_turn(self, events: list[Event]) -> Step:
        if self._spaces(self.turn.other):
            return replace(self, turn=self.turn.other), events
        if self._spaces(self.turn):
            return self, [*events, Event(f"{self.turn.other} has no legal space, and is passed.", "pass")]
        return self._next_replacement([*events, Event("Neither player has a legal space left.", "pass")])

    def _next_replacement(self, events: list[Event]) -> Step:
        index = 0 if self.replacing is None else self.replacing + 1
        if index < len(self.replacers):
            return replace(self, replacing=index, turn=self.replacers[index]), events
        accounts = [Event(battle.account(), "battle", quiet=True) for battle in self._battles()]
        heading = Event("The battles are settled:", "battle", quiet=True, reveals="how each battle is settled")
        return self._counted(), [*events, heading, *accounts, *(Event(t, "end", quiet=True) for t in self._tally())]

    def _counted(self) -> HierarchyMatters:
        scores = self._scores()
        if (leader := scores.leader()) and not any(self.points):
            return self.won_by(leader, f"more battles, {scores[leader]} to {scores[leader.other]}", "end")
        return self.decided(scores, "end", self.setup.challenger.other, CHALLENGER_LOSES)

    def _battles(self) -> list[StatueBattle]:
        return [StatueBattle.at(cell, self.statues, self.setup.pair) for cell in BATTLES]

    def _scores(self) -> Pair[int]:
        winners = [battle.winner for battle in self._battles()]
        return Pair.of(lambda seat: winners.count(seat) + winners.count(None) + self.points[seat])

    def _tally(self) -> list[str]:
        winners, scores = [battle.winner for battle in self._battles()], self._scores()

        def parts(seat: Seat) -> list[str]:
            awarded = [f"{signed(self.points[seat])} from the host"] if self.points[seat] else []
            return [f"{winners.count(seat)} won", f"{winners.count(None)} level", *awarded]

        return [f"{seat} has {scores[seat]}: {listed(parts(seat))}." for seat in SEATS]

    def scores(self, view: View) -> Pair[int] | None:
        return self._scores() if view.sees_both or self.outcome else None

    def hints(self) -> Sequence[str]:
        if self.outcome or not self.statues:
            return ()
        battles, scores = self._battles(), self._scores()
        leads = Pair.of(lambda seat: spaced(battle.cell for battle in battles if battle.winner is seat) or "none")
        sides = (f"{seat} {scores[seat]} (leading {leads[seat]})" for seat in SEATS)
        return [f"As the battles stand: {', '.join(sides)}."]

    def moves(self, seat: Seat) -> Iterable[Move]:
        if self.replacing is not None:
            theirs = [(cell, statue) for cell, statue in sorted(self.statues.items()) if statue.owner is not seat]
            return [*(Replacement(cell, kind) for cell, old in theirs for kind in KINDS if kind != old.kind), PASS]
        hand = self.hands_held[seat]
        kinds = [kind for kind in KINDS if kind in hand or self.has_free[seat]]
        return (StatuePlacement(cell, kind, kind not in hand) for cell in self._spaces(seat) for kind in kinds)

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(*statue) for cell, statue in self.statues.items()}

    def hands(self, view: View) -> Pair[Sequence[str]]:
        return Pair.of(lambda seat: list(self.hands_held[seat]))

    def counters(self, view: View) -> Mapping[str, int]:
        to_come = Pair.of(self.replacers[self.replacing or 0 :].count)
        return (
            for_each("free placements", self.has_free)
            | for_each("misses", self.misses)
            | for_each("replacements", to_come)
        )

    def overrulable(self) -> Reach:
        return Reach(GRID, KINDS, cards=KINDS)

    def overruled(self, changed: Overruled) -> Step:
        refuse_any((f"{cell} is no space for a statue." for cell in changed.pieces if cell not in SPACES), OVERRULE)
        free, owed, made = changed.counts("free placements"), changed.counts("replacements"), self.replacing or 0
        require(max(free) <= 1, "A player holds at most one free placement.")
        require(max(owed) <= len(SPACES), f"A player has at most {len(SPACES)} replacements.")
        to_come = list(self.replacers[made:])
        to_come = [seat for at, seat in enumerate(to_come) if to_come[:at].count(seat) < owed[seat]]
        to_come += [seat for seat in SEATS for _ in range(owed[seat] - to_come.count(seat))]
        if changed.turn and self.replacing is not None:
            require(changed.turn in to_come, f"{changed.turn} has no replacement to make.")
            to_come.insert(0, to_come.pop(to_come.index(changed.turn)))
        game = replace(
            self,
            statues={cell: Statue(piece.player, piece.name) for cell, piece in changed.pieces.items()},
            hands_held=Pair.of(lambda seat: self.hands_held[seat].holding(changed.cards()[seat])),
            has_free=Pair.of(lambda seat: bool(free[seat])),
            misses=changed.counts("misses"),
            replacers=(*self.replacers[:made], *to_come),
        )
        if self.replacing is not None:
            return replace(game, replacing=made - 1)._next_replacement([])
        return replace(game, turn=(changed.turn or self.turn).other)._next_turn([])

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [picture.battles_sheet(self.setup.pair)]

    def scene(self, view: View) -> Scene:
        settled = [b for b in self._battles() if self.outcome or (view.sees_both and any(b.strengths))]
        if self.replacing is None:
            label = f"Turn {len(self.statues) + sum(self.misses) + 1}"
        else:
            label = f"Replacement {self.replacing + 1} of {len(self.replacers)}"
        placing = self.replacing is None and not self.outcome
        return Scene(
            label,
            (picture.board(self.statues, settled),),
            self.scores(view),
            Pair.of(lambda seat: self._hand_panel(seat) if placing else Panel()),
            key=() if placing else picture.KEY,
            notes=picture.HOW_TO_READ if settled else picture.HOW_TO_PLAY if placing else (),
        )

    def _hand_panel(self, seat: Seat) -> Panel:
        facts = ["Free placement " + ("left" if self.has_free[seat] else "used")]
        if self.misses[seat]:
            facts.append(counted(self.misses[seat], "miss", "misses"))
        return Panel(items=picture.hand_items(self.hands_held[seat], seat), lines=(", ".join(facts),))
