"""The steps of Social Stratego: the arrangements, the turns, their battles and the three ways to win."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations

from rules.cells import Cell
from rules.events import Event, refuse_any
from rules.game import AnyGame, Game, Prompt, Step, no_penalty
from rules.games.social_stratego import picture
from rules.games.social_stratego.army import Battlefield, March, Soldier
from rules.games.social_stratego.arrangement import Arrangement, army_notation
from rules.games.social_stratego.battle import Battle, BattleResult, against_bomb, against_member
from rules.games.social_stratego.cast import BOMB, FLAG, Cast
from rules.games.social_stratego.notation import Marches, category_shape
from rules.games.social_stratego.setup import StrategoSetup
from rules.games.social_stratego.terrain import Terrain, extent
from rules.moves.shapes import MoveShape
from rules.observation import Piece
from rules.parts.sealed import Slots
from rules.reach import OVERRULE, Overruled, Reach, require
from rules.scene import Panel, Scene, Sheet
from rules.seats import SEATS, Pair, Seat, View
from rules.wording import counted, listed

QUIET_TURNS = "quiet turns"

Move = Arrangement | March | str
"""A string is a category."""


@dataclass(frozen=True, kw_only=True)
class SocialStratego(Game[StrategoSetup, Move]):
    """`turn` is the player who is to move, or whose attack is being settled."""

    cast: Cast = field(default=Cast((), {}, {}))
    terrain: Terrain = field(default=Terrain.of("."))
    slots: Slots[Arrangement] = field(default_factory=Slots)
    pieces: Mapping[Cell, Soldier] = field(default_factory=dict)
    battle: Battle | None = None
    number: int = 1
    quiet: int = 0
    """The turns since the last battle."""
    last_victor: Seat | None = None
    """Who won the last decisive battle."""
    last: March | None = None
    lost: tuple[Soldier, ...] = ()

    def begin(self) -> AnyGame:
        return replace(self, cast=self.setup.read_cast(), terrain=self.setup.terrain())

    @cached_property
    def _field(self) -> Battlefield:
        return Battlefield(self.terrain, self.setup.cross_water, self.pieces)

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.slots.empty:
            return {seat: self._arrangement_prompt(seat) for seat in self.slots.empty}
        if not self.battle:
            return {self.turn: Prompt("move", "b2 b4", self.setup.turn_seconds)}
        piece = self._declaring(self.battle)
        role = "attack" if piece.owner is self.turn else "defence"
        text = f"name a category for {piece.name}'s {role}: {listed(self.cast.categories, 'or')}"
        return {piece.owner: Prompt(text, seconds=self.setup.turn_seconds)}

    def _arrangement_prompt(self, seat: Seat) -> Prompt:
        home = self.terrain.homes[seat]
        example = f"{FLAG} {home[0]}, {BOMB} {home[1]}, {self.cast.members[0]} {home[2]}, …"
        return Prompt("arrange an army, in private", example)

    @staticmethod
    def _declaring(battle: Battle) -> Soldier:
        return battle.attacker if battle.category is None else battle.defender

    def shape(self, seat: Seat) -> MoveShape:
        if self.slots.empty:
            return army_notation(self.cast, self.terrain, seat)
        self.require_turn(seat)
        if self.battle:
            return category_shape(self.cast, self._declaring(self.battle).name)
        return Marches(self.cast, self._field, seat).shape()

    def play(self, seat: Seat, move: Move, took: int | None) -> Step:
        if isinstance(move, Arrangement):
            return self._arranged(seat, move)
        if isinstance(move, March):
            refuse_any(self._field.faults(seat, move), "move")
            return self._attacked(move) if move.end in self.pieces else self._marched(move)
        assert self.battle
        return self._declared(self.battle, move)

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        return self, [no_penalty(seat, seat.view if self.slots.empty else View.PUBLIC)]

    def _arranged(self, seat: Seat, arrangement: Arrangement) -> Step:
        slots, events = self.slots.fill(seat, arrangement)
        game = replace(self, slots=slots)
        if slots.empty:
            return game, events
        # Unlike other sealed moves these stay hidden: all that comes out is which cells are taken.
        placed = Event("Both armies are in place, face down.", "arrange", reveals="where the pieces stand")
        return replace(game, pieces=game._sealed_pieces(SEATS))._judged(), [*events, placed]

    def _sealed_pieces(self, seats: Iterable[Seat]) -> dict[Cell, Soldier]:
        sealed = ((seat, self.slots.moves[seat]) for seat in seats)
        return {cell: Soldier(seat, name) for seat, army in sealed if army for cell, name in army.pieces}

    def _marched(self, march: March) -> Step:
        piece = self.pieces[march.start]
        pieces = {**self._without(march), march.end: piece}
        which = f"{name} from " if (name := piece.name_for(View.PUBLIC)) else ""
        event = Event(f"{self.turn} moves {which}{march.start} to {march.end}.", "move", (march.start, march.end))
        return replace(self, pieces=pieces, quiet=self.quiet + 1, last=march)._next_turn(), [event]

    def _attacked(self, march: March) -> Step:
        cells = march.start, march.end
        attacker, defender = (self.pieces[cell]._replace(face_up=True) for cell in cells)
        hidden = [f"the piece on {cell}" for cell in cells if not self.pieces[cell].face_up]
        events = [
            Event(f"{self.turn} attacks {march.end} from {march.start}.", "battle", cells),
            Event(f"{attacker} meets {defender}.", "battle", reveals=listed(hidden)),
        ]
        game = replace(self, quiet=0, last=march)
        if defender.name == FLAG:
            game = replace(game, pieces={**self._without(march), march.end: attacker}, lost=(*self.lost, defender))
            return game.won_by(self.turn, f"{attacker.name} takes the flag", "flag"), events
        pieces = {**self.pieces, march.start: attacker, march.end: defender}
        return replace(game, pieces=pieces, battle=Battle(march, attacker, defender)), events

    def _declared(self, battle: Battle, category: str) -> Step:
        verb = "attacks" if battle.category is None else "defends"
        cells = battle.march.start, battle.march.end
        named = Event(f"{self._declaring(battle)} {verb} with {category}.", "battle", cells)
        if battle.category is not None:
            result = against_member(battle, battle.category, category, self.cast, self.setup)
        elif battle.defender.name == BOMB:
            result = against_bomb(battle, category, self.cast, self.setup)
        else:
            return replace(self, battle=replace(battle, category=category)), [named]
        settled = Event(result.text, result.rule, working=result.working, reveals="the battle's numbers")
        return self._settled(battle, result), [named, settled]

    def _settled(self, battle: Battle, result: BattleResult) -> SocialStratego:
        pieces, survivor = self._without(battle.march), result.survivor
        if survivor:
            pieces[battle.march.end] = survivor._replace(face_up=self.setup.reveal == "stay")
        lost = (*self.lost, *(piece for piece in (battle.attacker, battle.defender) if piece != survivor))
        victor = survivor.owner if survivor else self.last_victor
        return replace(self, pieces=pieces, battle=None, lost=lost, last_victor=victor)._next_turn()

    def _without(self, march: March) -> dict[Cell, Soldier]:
        return {cell: piece for cell, piece in self.pieces.items() if cell not in (march.start, march.end)}

    def _next_turn(self) -> SocialStratego:
        return replace(self, turn=self.turn.other, number=self.number + 1)._judged()

    def _judged(self) -> SocialStratego:
        if not any(self._field.marches(self.turn)):
            return self.won_by(self.turn.other, f"{self.turn} has no move", "no-move")
        if self.last_victor and self.quiet >= self.setup.quiet_turns:
            cause = f"{counted(self.quiet, 'turn')} without a battle, and {self.last_victor} won the last decisive one"
            return self.won_by(self.last_victor, cause, "quiet")
        return self

    def moves(self, seat: Seat) -> Iterable[Move]:
        if self.slots.empty:
            army = self.cast.army
            return (
                Arrangement.of(zip(c, army, strict=True)) for c in permutations(self.terrain.homes[seat], len(army))
            )
        return self.cast.categories if self.battle else self._field.marches(seat)

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(piece.owner, piece.name_for(view)) for cell, piece in sorted(self.pieces.items())}

    def counters(self, view: View) -> Mapping[str, int]:
        return {QUIET_TURNS: self.quiet}

    def overrulable(self) -> Reach:
        board = None if self.slots.empty else self.terrain.grid
        return Reach(board, list(dict.fromkeys(self.cast.army)), are_face_down=True)

    def overruled(self, changed: Overruled) -> Step:
        """The list of lost pieces stays as it is, since a change to it would name a piece that is face down."""
        require(not self.slots.empty, "The armies are not yet in place, and each player can still replace theirs.")
        refuse_any((f"{cell} is water." for cell in changed.pieces if cell in self.terrain.water), OVERRULE)
        pieces = {cell: Soldier(each.player, each.name, not each.is_face_down) for cell, each in changed.pieces.items()}
        game = replace(self, pieces=pieces, turn=changed.turn or self.turn, quiet=changed.counters[QUIET_TURNS])
        flags = {piece.owner for piece in pieces.values() if piece.name == FLAG}
        require(flags, "With both flags gone, neither player would have won.")
        if len(flags) == 1:
            [winner] = flags
            gone = Event(f"{winner.other} has no flag left.", "flag", reveals="where the flag was")
            return replace(game, battle=None).won_by(winner, f"{winner.other}'s flag is gone", "flag"), [gone]
        fighting = (self.battle.march.start, self.battle.march.end) if self.battle else ()
        is_untouched = all(cell in pieces and changed.pieces[cell].came_from == cell for cell in fighting)
        if self.battle and is_untouched and not changed.turn:
            return game, []
        events = [Event("The battle is called off.", OVERRULE)] if self.battle else []
        return replace(game, battle=None, last=None)._judged(), events

    def hints(self) -> Sequence[str]:
        fighters = (self.battle.attacker, self.battle.defender) if self.battle else ()
        ranks = ((piece, self.cast.ranks[piece.name]) for piece in fighters if piece.name != BOMB)
        return [f"{piece}: {', '.join(f'{name} {rank}' for name, rank in own.items())}." for piece, own in ranks]

    def sheets(self, view: View) -> Sequence[Sheet]:
        sheets = [picture.army_sheet(self.cast, self.setup)]
        if view is View.HOST:
            sheets.append(picture.host_sheet(self.cast, self.setup))
        if self.setup.placements == "public":
            sheets.append(picture.placements_sheet(self.cast))
        return sheets

    def scene(self, view: View) -> Scene:
        pieces = self._sealed_pieces(filter(view.knows, SEATS)) if self.slots.empty else self.pieces
        taken_flag = any(piece.name == FLAG for piece in self.lost)
        board = picture.board(self.terrain, self.cast, pieces, view, self.last, taken_flag)
        key = picture.key(pieces)
        return Scene(self._label(), (board,), panels=Pair.of(self._panel), key=key, notes=self._notes())

    def _label(self) -> str:
        if self.battle:
            return f"Turn {self.number}, {'attack' if self.battle.category is None else 'defence'}"
        return "Arrangements" if self.slots.empty else f"Turn {self.number}"

    def _panel(self, seat: Seat) -> Panel:
        if self.slots.empty:
            return Panel(lines=(f"Home: {extent(self.terrain.homes[seat])}.",))
        lost = [piece.name for piece in self.lost if piece.owner is seat]
        role = counted(len(self._field.own(seat)), "piece")
        return Panel(role, lines=(f"Lost: {', '.join(lost)}",) if lost else ())

    def _notes(self) -> tuple[str, ...]:
        if self.slots.empty:
            return (f"Each army: {', '.join(self.cast.army)}.", f"Categories: {', '.join(self.cast.categories)}.")
        if self.battle or self.outcome:
            return ()
        victor = f"Last decisive battle: {self.last_victor}." if self.last_victor else "No decisive battle yet."
        return (f"Turns without a battle: {self.quiet} of {self.setup.quiet_turns}.", victor)
