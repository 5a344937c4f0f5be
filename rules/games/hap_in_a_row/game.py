"""Turns of a placement and a claim, the last claim, and the tie-break."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import NamedTuple, Self

from rules.cells import Cell
from rules.events import Event, Illegal, OutOfTurn, refuse_any
from rules.game import AnyGame, Game, Piece, Prompt, Step
from rules.games.hap_in_a_row import picture
from rules.games.hap_in_a_row.haps import GRID, Diagonals, Three, comparison, hap_faults, haps_through
from rules.games.hap_in_a_row.moves import HAP, Move, Placement, read_move
from rules.games.hap_in_a_row.symbols import CODES, SYMBOLS, VOCABULARY, Symbol
from rules.parts import places
from rules.parts.claims import claim_message, declines_claim, judge_claim, likely_pass
from rules.parts.gist import gist
from rules.parts.opening import CHALLENGER_LOSES, ChallengerSetup, opening
from rules.reading import as_cell
from rules.scene import Panel, Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.setup import option
from rules.wording import spaced

PLACEMENTS = 24
SECONDS = 120


class HapSetup(ChallengerSetup):
    diagonals: Diagonals = option("all", "Which diagonals count: all, or long for just the two long ones.")


class Claim(NamedTuple):
    cells: Three
    right: bool


@dataclass(frozen=True, kw_only=True)
class HapInARow(Game[HapSetup, Move]):
    """Turns are counted by the symbols that were down when they began."""

    has_points = True

    symbols: Mapping[Cell, Symbol] = field(default_factory=dict)
    """In the order that they were placed."""
    claims: Mapping[int, Claim] = field(default_factory=dict)
    """By turn."""
    first_to_one: Seat | None = None

    def begin(self) -> AnyGame:
        return opening(self, self.setup.challenger)

    @property
    def _now(self) -> int:
        return len(self.symbols)

    def _player(self, turn: int) -> Seat:
        return self.turn.other if (self._now - turn) % 2 else self.turn

    def _open_turn(self, seat: Seat) -> int | None:
        """The turn in which this player may still claim. The last one closes when the opponent is accepted."""
        turn = self._now if seat is self.turn else self._now - 1
        return turn if turn >= 0 and turn not in self.claims and self._now not in self.claims else None

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self._now == PLACEMENTS:
            return {self.turn: Prompt("claim a Hap or pass", "hap a1 b2 d4, or pass", SECONDS)}
        return {self.turn: Prompt("place a symbol", "c3 red circle white", SECONDS)}

    def read(self, seat: Seat, text: str) -> Move:
        is_last_claim = self._now == PLACEMENTS and seat is self.turn
        if is_last_claim and declines_claim(text, HAP):
            return Move()
        message = claim_message(places.with_places(re.sub(r"\bw/ ", " ", text), GRID), HAP, is_last_claim)
        if HAP not in message.words:
            self.require_turn(seat)
        elif self._open_turn(seat) is None:
            raise self._too_late(seat)
        move = read_move(message)
        if move.placement and seat is not self.turn:
            raise OutOfTurn(f"{seat} has placed, and may now only claim: “hap” and three cells.")
        return move

    def _too_late(self, seat: Seat) -> Illegal | OutOfTurn:
        if seat is self.turn:
            return Illegal(f"{seat} has made this turn's one claim, and is still to place a symbol.", "window")
        if self._now - 1 in self.claims:
            return OutOfTurn(f"{seat} has made that turn's one claim, and it is now {seat.other}'s turn.", "window")
        return OutOfTurn(f"It is {seat.other}'s turn. A claim must come in your own, or before they play.", "window")

    def rephrase(self, seat: Seat, text: str) -> Iterable[str]:
        if self._now == PLACEMENTS and (passes := likely_pass(text)):
            return passes
        spelt = re.sub(r"\b([rbg])[ ,/-]+([cts])[ ,/-]+([wgb])\b", r"\1\2\3", text)
        spelt = re.sub(rf"(?<={HAP} )\w+ ?(?:-|to) ?\w+", lambda run: places.with_runs(run[0], 3), spelt)
        if spelt != text:
            return [spelt]
        if claiming := self._with_a_claim(text):
            return [claiming]
        # "Middle square" would lose the symbol's shape.
        return places.likely_places(text.replace("square", "sq"), GRID, VOCABULARY | {"sq", "background", "bg"})

    def _with_a_claim(self, text: str) -> str | None:
        """In whatever order they come, three cells that hold symbols are the claim, and the rest is the placement."""
        spare = {"top", "bottom", "row", "column", "diagonal", "background", "bg", HAP, "claim"}
        said = gist(text, VOCABULARY | CODES | spare, strangers=2).split()
        claim = [word for word in said if as_cell(word) in self.symbols]
        if len(claim) != 3 or {HAP, "claim"}.isdisjoint(said):
            return None
        return spaced((*(word for word in said if word not in (*claim, *spare)), HAP, *claim))

    def move_words(self, seat: Seat) -> Iterable[str]:
        return (*VOCABULARY, *places.WORDS, HAP, "claim")

    def play(self, seat: Seat, move: Move, took: int | None) -> Step:
        game, events, turn = self, [], self._open_turn(seat)
        if move.placement:
            game, (cell, symbol) = self._placed(*move.placement), move.placement
            events.append(Event(f"{seat} places a {symbol.in_words} at {cell}.", "place", [cell]))
        elif not move.claim:
            if self._now < PLACEMENTS:
                raise Illegal("A turn cannot be passed: place a symbol.", "place")
            return self._ended([Event(f"{seat} makes no last claim.", "last-claim")])
        if not move.claim or turn is None:
            return game, events
        faults = game._faults(turn, move.claim)
        points, verdict = judge_claim(seat, "the Hap", move.claim, faults)
        verdict = replace(verdict, working=comparison(move.claim, game.symbols), continues=not move.placement)
        game = replace(game, claims={**self.claims, turn: Claim(move.claim, not faults)})._with_points(seat, points)
        return game._ended([verdict]) if turn == PLACEMENTS else (game, [*events, verdict])

    def miss(self, seat: Seat) -> Step:
        if self._now < PLACEMENTS:
            return super().miss(seat)
        return self._ended([Event(f"{seat} gave no valid answer, so makes no last claim.", "last-claim")])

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
        return replace(self, symbols={**self.symbols, cell: symbol}, turn=self.turn.other)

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

    def hints(self) -> Sequence[str]:
        if self.outcome:
            return ()
        hints = []
        for seat, verb in ((self.turn.other, "could still claim"), (self.turn, "could claim")):
            if (turn := self._open_turn(seat)) and ((haps := self._claimable(turn)) or seat is self.turn):
                hints.append(f"{seat} {verb}: {'; '.join(map(spaced, haps)) or 'no Hap'}.")
        return hints

    def moves(self, seat: Seat) -> Iterable[Move]:
        if self._now == PLACEMENTS:
            return [Move()]
        unused = [symbol for symbol in SYMBOLS if symbol not in self.symbols.values()]
        return (Move(Placement(cell, symbol)) for cell in GRID if cell not in self.symbols for symbol in unused)

    def improvise(self, seat: Seat, random: Random) -> str:
        move = random.choice(list(self.moves(seat)))
        if self._open_turn(seat) is None:
            return str(move)
        claim = random.choice([*self._claimable(self._now) * 4, (), (), (), tuple(random.sample(list(GRID), 3))])
        return str(Move(None if claim and random.random() < 0.3 else move.placement, claim))

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(self._player(turn), str(self.symbols[cell])) for turn, cell in enumerate(self.symbols)}

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [picture.symbols_sheet()]

    def scene(self, view: View) -> Scene:
        right = {turn: claim.cells for turn, claim in self.claims.items() if claim.right}
        shown = [cells for turn, cells in right.items() if turn >= self._now - 1][-1:]
        label = "Last claim" if self._now == PLACEMENTS else f"Symbol {self._now + 1} of {PLACEMENTS}"
        return Scene(
            label,
            (picture.board(self.symbols, shown),),
            self.points,
            Pair.of(lambda seat: self._panel(seat, [cells for t, cells in right.items() if self._player(t) is seat])),
            key=picture.KEY,
            notes=("Hatched: the Hap just claimed.",) if shown else (),
        )

    def _panel(self, seat: Seat, haps: Sequence[Three]) -> Panel:
        lines = ["Reached 1 first"] if self.first_to_one is seat else []
        if self.outcome and haps:
            lines.append(f"Haps: {', '.join(spaced(sorted(hap)) for hap in haps)}")
        return Panel(lines=tuple(lines))
