"""Turns of a placement and a claim, the last claim, and the tie-break."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, Self

from rules.cells import Cell
from rules.events import Event, Illegal, OutOfTurn, Refusal, Unreadable, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.hap_in_a_row import picture
from rules.games.hap_in_a_row.haps import GRID, Diagonals, Three, comparison, hap_faults, haps_through
from rules.games.hap_in_a_row.moves import HAP, HapMove, SymbolPlacement
from rules.games.hap_in_a_row.symbols import SYMBOLS, Symbol, symbol_shape
from rules.moves.shapes import (
    Cells,
    Maybe,
    MoveShape,
    OneOf,
    Parts,
    Several,
    Unlisted,
    WithSynonyms,
    verb,
    word,
)
from rules.observation import Piece
from rules.parts.claims import PASS_SYNONYMS, claim_shape, judge_claim
from rules.parts.opening import CHALLENGER_LOSES, ChallengerSetup, opening
from rules.reach import Overruled, Reach, require
from rules.scene import Panel, Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.setup import option
from rules.wording import spaced

PLACEMENTS = 24
SECONDS = 120
SYNONYMS = {r"([rbg])[ ,/-]+([cts])[ ,/-]+([wgb])": r"\1\2\3", r"(?<!no )(?:claim|call)(?:ing)?(?!.*hap)": HAP}


DECLARED_SECONDS = 30


class HapSetup(ChallengerSetup):
    diagonals: Diagonals = option("all", "Which diagonals count: all, or long for just the two long ones.")


class Claim(NamedTuple):
    cells: Three
    right: bool


@dataclass(frozen=True, kw_only=True)
class HapInARow(Game[HapSetup, HapMove]):
    """Turns are counted by the symbols that were down when they began."""

    usual_seconds = SECONDS
    search_pace = 5000
    latest_revision = 2
    has_points = True

    symbols: Mapping[Cell, Symbol] = field(default_factory=dict)
    """In the order that they were placed."""
    placers: tuple[Seat, ...] = ()
    """Who placed each."""
    claims: Mapping[int, Claim] = field(default_factory=dict)
    """By turn."""
    first_to_one: Seat | None = None
    has_declared: bool = False
    """Whether the player who has just placed has declared a Hap, and is still to name its cells."""
    has_passed: bool = False
    """Whether the player of the 24th symbol has declined that turn's claim."""

    def begin(self) -> AnyGame:
        return opening(self, self.setup.challenger)

    @property
    def _now(self) -> int:
        return len(self.symbols)

    def _player(self, turn: int) -> Seat:
        return self.placers[turn] if turn < self._now else self.turn

    def _open_turn(self, seat: Seat) -> int | None:
        """The turn in which this player may still claim. The last one closes when the opponent is accepted."""
        turn = self._now if seat is self.turn else self._now - 1
        is_closed = turn in self.claims or self._now in self.claims or (self.has_passed and turn < PLACEMENTS)
        return None if turn < 0 or is_closed or self._player(turn) is not seat else turn

    @property
    def _is_held(self) -> bool:
        """Whether play waits for a claim from the player who has just placed. In revision 1 it never did."""
        is_24th_open = self._now == PLACEMENTS and self._open_turn(self.turn.other) is not None
        return self.revision > 1 and (self.has_declared or is_24th_open)

    def awaited(self) -> Mapping[Seat, Prompt]:
        seat = self.turn.other if self._is_held else self.turn
        if self.has_declared:
            return {seat: Prompt("name the three cells", "a1 b2 d4", DECLARED_SECONDS)}
        if self._now == PLACEMENTS:
            return {seat: Prompt("claim a Hap or pass", "hap a1 b2 d4, or pass", SECONDS)}
        return {seat: Prompt("place a symbol", "c3 red circle white", SECONDS)}

    def shape(self, seat: Seat) -> MoveShape:
        if self._is_held:
            self.require_turn(seat)
        is_claim_due = seat in self.awaited() and (self.has_declared or self._now == PLACEMENTS)
        cells = Cells(lambda: () if is_claim_due else [cell for cell in GRID if cell not in self.symbols])
        symbols = symbol_shape(lambda: [symbol for symbol in SYMBOLS if symbol not in self.symbols.values()])
        placement, claim = Parts(cells, symbols, make=SymbolPlacement), claim_shape(HAP, 3, GRID, is_claim_due)
        may_pass, checked = is_claim_due and not self.has_declared, partial(self._checked, seat)
        moves = OneOf(
            Parts(placement, Maybe(Unlisted(claim)), make=checked),
            Unlisted(Parts(claim, make=partial(checked, None))),
            Parts(verb("pass").offering(["pass"] if may_pass else []), make=lambda _: checked(None, None)),
        )
        after_cells = Parts(Maybe(placement), Several(Cells(), 3), word(HAP), make=lambda p, c, _: checked(p, tuple(c)))
        synonyms = {**SYNONYMS, **(PASS_SYNONYMS if may_pass else {})}
        return WithSynonyms(moves, synonyms, lambda move: move.placement.symbol if move.placement else (), after_cells)

    def _checked(self, seat: Seat, placement: SymbolPlacement | None, claim: Three | None) -> HapMove:
        move = HapMove(placement, claim)
        if claim is None:
            self.require_turn(seat)
        elif self._open_turn(seat) is None:
            raise self._too_late(seat)
        if placement and seat is not self.turn:
            raise OutOfTurn(f"{seat} has placed, and may now only claim: “hap” and three cells.")
        if claim == () and not self._may_declare(seat, move):
            raise Unreadable("The claim cannot be read. This needs 3 cells, and it names none.", "readable")
        return move

    def _may_declare(self, seat: Seat, move: HapMove) -> bool:
        """A declaration follows a placement. Before one, it may be meant for a turn that the opponent has closed."""
        has_placed = move.placement is not None or seat is not self.turn
        return self.revision > 1 and has_placed and not self.has_declared

    def _too_late(self, seat: Seat) -> Illegal | OutOfTurn:
        if seat is self.turn:
            return Illegal(f"{seat} has made this turn's one claim, and is still to place a symbol.", "window")
        if self._now - 1 in self.claims:
            return OutOfTurn(f"{seat} has made that turn's one claim, and it is now {seat.other}'s turn.", "window")
        return OutOfTurn(f"It is {seat.other}'s turn. A claim must come in your own, or before they play.", "window")

    def play(self, seat: Seat, move: HapMove, took: int | None) -> Step:
        game, events, turn = self, [], self._open_turn(seat)
        if move.placement:
            game, (cell, symbol) = self._placed(*move.placement), move.placement
            events.append(Event(f"{seat} places a {symbol.in_words} at {cell}.", "place", [cell]))
        elif move.claim is None:
            if self.has_declared:
                raise Illegal("A declared Hap cannot be withdrawn: name its three cells.", "declare")
            if self._now < PLACEMENTS:
                raise Illegal("A turn cannot be passed: place a symbol.", "place")
            return self._declined(f"{seat}")
        if move.claim is None or turn is None:
            return game, events
        if not move.claim:
            return replace(game, has_declared=True), [*events, Event(f"{seat} declares a Hap.", "declare")]
        faults = game._faults(turn, move.claim)
        if faults and self._was_overtaken(turn, move.claim):
            raise self._overtaken(seat, move)
        points, verdict = judge_claim(seat, "the Hap", move.claim, faults)
        verdict = replace(verdict, working=comparison(move.claim, game.symbols), continues=not move.placement)
        game = game._with_claim(turn, Claim(move.claim, not faults), points)
        return game._ended([verdict]) if turn == PLACEMENTS else (game, [*events, verdict])

    def _was_overtaken(self, turn: int, cells: Three) -> bool:
        """Whether the claim would have been right on this player's previous turn, on which they claimed nothing."""
        previous = turn - 2
        if self.revision == 1 or previous < 0 or previous in self.claims:
            return False
        return tuple(sorted(cells)) in self._claimable(previous)

    def _overtaken(self, seat: Seat, move: HapMove) -> Refusal:
        told = f"That Hap was for your previous turn, and {seat.other} has played since. It costs nothing, and "
        told += "you may still make this turn's claim."
        if move.placement:
            told += " Your symbol was not placed: send it again."
        return Refusal("late", told, "overtaken", "This is no matter of the clock, and it needs no ruling.")

    def miss(self, seat: Seat) -> Step:
        if self.has_declared:
            event = Event(f"{seat} named no cells, which is a wrong claim: −1.", "declare")
            return self._with_claim(self._now - 1, Claim((), right=False), -1), [event]
        if self._now < PLACEMENTS:
            return super().miss(seat)
        return self._declined(f"{seat} gave no valid answer, so")

    def _declined(self, subject: str) -> Step:
        """The 24th symbol's claim is not made, or the last claim is not."""
        if self._is_held:
            return replace(self, has_passed=True), [Event(f"{subject} makes no claim.", "last-claim")]
        return self._ended([Event(f"{subject} makes no last claim.", "last-claim")])

    def _with_claim(self, turn: int, claim: Claim, points: int) -> Self:
        game = replace(self, claims={**self.claims, turn: claim}, has_declared=False)
        return game._with_points(self._player(turn), points)

    def award(self, seat: Seat, points: int) -> Step:
        _, events = super().award(seat, points)
        return self._with_points(seat, points), events

    def _with_points(self, seat: Seat, points: int) -> Self:
        total = self.points.add(seat, points)
        return replace(self, points=total, first_to_one=self.first_to_one or (seat if total[seat] >= 1 else None))

    def _placed(self, cell: Cell, symbol: Symbol) -> Self:
        if self._now == PLACEMENTS:
            raise Illegal(f"All {PLACEMENTS} symbols are down: claim a Hap or pass.", "last-claim")
        faults = GRID.off_board([cell])
        for at, there in self.symbols.items():
            if at == cell:
                faults.append(f"{cell} already holds the {there.in_words}.")
            elif there == symbol:
                faults.append(f"The {symbol.in_words} is already at {at}.")
        refuse_any(faults, "place")
        return replace(
            self, symbols={**self.symbols, cell: symbol}, placers=(*self.placers, self.turn), turn=self.turn.other
        )

    def _faults(self, turn: int, cells: Three) -> list[str]:
        order, seat = list(self.symbols), self._player(turn)
        faults = hap_faults(cells, self.symbols, self.setup.diagonals)
        if turn == 0:
            faults.append(f"{seat.other} has placed no symbol yet")
        elif order[turn - 1] not in cells:
            faults.append(f"it leaves out {order[turn - 1]}, which {seat.other} just placed")
        if turn < len(order) and order[turn] in cells:
            faults.append(f"{order[turn]} is {seat}'s own new symbol")
        return faults

    def _claimable(self, turn: int) -> list[Three]:
        down = dict(islice(self.symbols.items(), turn))
        return haps_through(list(down)[-1], down, self.setup.diagonals) if down else []

    def _ended(self, events: list[Event]) -> Step:
        unscored = [turn for turn in range(PLACEMENTS + 1) if not (turn in self.claims and self.claims[turn].right)]
        if missed := [f"{self._player(turn)} {spaced(hap)}" for turn in unscored for hap in self._claimable(turn)]:
            told = f"Haps that went unclaimed: {'; '.join(missed)}."
            events = [*events, Event(told, "end", quiet=True, reveals="the Haps that were missed")]
        if self.first_to_one:
            return self.decided(self.points, "end", self.first_to_one, f"{self.first_to_one} reached 1 first"), events
        why = f"as neither reached 1, {CHALLENGER_LOSES}"
        return self.decided(self.points, "end", self.setup.challenger.other, why), events

    def moves_to_weigh(self, seat: Seat) -> Iterable[HapMove]:
        haps = self._claimable(turn) if (turn := self._open_turn(seat)) else []
        return [HapMove(claim=haps[0])] if haps else self.moves(seat)

    def overrulable(self) -> Reach:
        return Reach(GRID, [str(symbol) for symbol in SYMBOLS], also={" ".join(each): str(each) for each in SYMBOLS})

    def overruled(self, changed: Overruled) -> Step:
        """A symbol that the host puts is the latest, and so the one that the next claim must include."""
        codes, pieces = {str(symbol): symbol for symbol in SYMBOLS}, changed.pieces
        require(len(pieces) <= PLACEMENTS, f"The board holds at most {PLACEMENTS} symbols.")
        require(len({piece.name for piece in pieces.values()}) == len(pieces), "There is only one of each symbol.")
        turn, was = changed.turn or self.turn, list(self.symbols)
        old_turns = {new: was.index(piece.came_from) for new, piece in enumerate(pieces.values()) if piece.came_from}
        is_same_turn = turn is self.turn and old_turns.get(len(pieces) - 1, -1) == self._now - 1
        old_turns |= {len(pieces): self._now} if is_same_turn else {}
        return replace(
            self,
            symbols={cell: codes[piece.name] for cell, piece in pieces.items()},
            placers=tuple(piece.player for piece in pieces.values()),
            claims={new: self.claims[old] for new, old in old_turns.items() if old in self.claims},
            turn=turn,
            has_declared=self.has_declared and is_same_turn and not changed.turn,
            has_passed=self.has_passed and is_same_turn and len(pieces) == PLACEMENTS,
        ), []

    def hints(self) -> Sequence[str]:
        if self.outcome:
            return ()
        hints = []
        for seat, could in ((self.turn.other, "could still claim"), (self.turn, "could claim")):
            if (turn := self._open_turn(seat)) and ((haps := self._claimable(turn)) or seat is self.turn):
                hints.append(f"{seat} {could}: {'; '.join(map(spaced, haps)) or 'no Hap'}.")
        return hints

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(self._player(turn), str(self.symbols[cell])) for turn, cell in enumerate(self.symbols)}

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [picture.symbols_sheet()]

    def scene(self, view: View) -> Scene:
        right = {turn: claim.cells for turn, claim in self.claims.items() if claim.right}
        shown = [cells for turn, cells in right.items() if turn >= self._now - 1][-1:]
        return Scene(
            self._label(),
            (picture.board(self.symbols, shown),),
            self.points,
            Pair.of(lambda seat: self._panel(seat, [cells for t, cells in right.items() if self._player(t) is seat])),
            key=picture.KEY,
            notes=("Hatched: the Hap just claimed.",) if shown else (),
        )

    def _label(self) -> str:
        if self._is_held:
            return f"Symbol {self._now} of {PLACEMENTS}, claim"
        return "Last claim" if self._now == PLACEMENTS else f"Symbol {self._now + 1} of {PLACEMENTS}"

    def _panel(self, seat: Seat, haps: Sequence[Three]) -> Panel:
        lines = ["Reached 1 first"] if self.first_to_one is seat else []
        if self.outcome and haps:
            lines.append(f"Haps: {', '.join(spaced(sorted(hap)) for hap in haps)}")
        return Panel(lines=tuple(lines))
