"""Tetranim, by Zero: draft three tetrominoes each, and place them on a board in the shape of the seventh."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from rules.cells import Cell, Grid
from rules.events import Event, Illegal, Unreadable, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.moves.message import named_twice
from rules.moves.places import box
from rules.moves.shapes import (
    Cells,
    Maybe,
    MoveShape,
    OneOf,
    Parts,
    Several,
    Typed,
    WithSynonyms,
)
from rules.observation import Piece
from rules.parts import tetrominoes
from rules.parts.hand import Hand
from rules.parts.opening import ORDER, TURN_SECONDS, ChallengerSetup, opening
from rules.parts.strikes import Strikes
from rules.parts.tetrominoes import FIXED, LETTERS, PIECE_WORD, PIECES, SHAPES, SYNONYMS, Shape, normalised
from rules.reach import OVERRULE, PLAIN, Overruled, Reach, require
from rules.scene import Board, Group, Label, Mark, Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.wording import listed, spaced

PICKS = 6
SCALE = 5
DRAFT_CORNERS = dict(zip("OTSZJLI", [(0, 0), (3, 0), (7, 0), (0, 3), (4, 3), (8, 3), (3, 6)], strict=True))


@cache
def board_of(letter: str) -> frozenset[Cell]:
    block = list(Grid(SCALE, SCALE))
    return frozenset(cell.step(square, SCALE) for square in SHAPES[letter][0] for cell in block)


@cache
def placements(board: str, letter: str) -> tuple[Shape, ...]:
    """Every way to lay a piece on the empty board."""
    cells = board_of(board)
    shapes = [SHAPES[letter][rotation] for rotation in tetrominoes.distinct_rotations(letter)]
    laid = (tuple(cell.step(corner) for cell in shape) for corner in Grid.around(cells) for shape in shapes)
    return tuple(shape for shape in laid if cells.issuperset(shape))


class TetranimMove(NamedTuple):
    """A pick has no cells. A placement has no letter only if none was given and its cells make no piece."""

    letter: str
    cells: Shape = ()

    def __str__(self) -> str:
        return f"{self.letter} {spaced(self.cells)}".strip()


@dataclass(frozen=True, kw_only=True)
class Tetranim(Game[ChallengerSetup, TetranimMove]):
    usual_seconds = TURN_SECONDS
    search_pace = 8000
    latest_revision = 2

    picks: Mapping[str, Seat] = field(default_factory=dict)
    held: Pair[Hand[str]] = field(default_factory=lambda: Pair(Hand(()), Hand(())))
    placed: tuple[tuple[Seat, TetranimMove], ...] = ()
    strikes: Strikes = field(default_factory=Strikes)

    def begin(self) -> AnyGame:
        return opening(self, self.setup.challenger, replace(ORDER, result="picks first and places first"))

    @property
    def _drafting(self) -> bool:
        return len(self.picks) < PICKS

    @property
    def _unpicked(self) -> list[str]:
        return [letter for letter in LETTERS if letter not in self.picks]

    @property
    def _board(self) -> str:
        """The piece left over, once the draft has ended."""
        return self._unpicked[0]

    @property
    def _covered(self) -> dict[Cell, Piece]:
        return {cell: Piece(owner, move.letter or None) for owner, move in self.placed for cell in move.cells}

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self._drafting:
            return self.strikes.awaited(self.turn, Prompt("pick a piece", self._unpicked[0], TURN_SECONDS))
        letters = listed(self.held[self.turn], "or")
        return self.strikes.awaited(self.turn, Prompt(f"place the {letters}", "T f1 g1 h1 g2", TURN_SECONDS))

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        if self._drafting:
            return WithSynonyms(Parts(PIECES.offering(self._unpicked), PIECE_WORD, make=TetranimMove), SYNONYMS)
        placing = OneOf(
            Parts(Maybe(PIECES.offering(self.held[self.turn])), PIECE_WORD, Several(Cells(), 4), make=_placement),
            Typed(Parts(PIECES, PIECE_WORD, Cells(after=("from", "on", "at")), Cells(), make=_between_corners)),
        )
        synonyms = {**SYNONYMS, "down|up": "vertical", "across": "horizontal"}
        return WithSynonyms(placing, synonyms, lambda move: tetrominoes.lying(move.cells))

    def play(self, seat: Seat, move: TetranimMove, took: int | None) -> Step:
        game = replace(self, turn=self.turn.other, strikes=self.strikes.after_move())
        return self._pick(game, move.letter) if self._drafting else self._place(game, move)

    def _pick(self, game: Tetranim, letter: str) -> Step:
        if letter in self.picks:
            left = listed(self._unpicked, "or")
            raise Illegal(f"The {letter} is already {self.picks[letter]}'s. Pick the {left}.", "draft")
        hands = self.held.set(self.turn, Hand((*self.held[self.turn].whole, letter)))
        game = replace(game, picks={**self.picks, letter: self.turn}, held=hands)
        events = [self._told(f"picks the {letter}", "draft")]
        if not game._drafting:
            events.append(Event(f"The {game._board} is left over, and becomes the board.", "board"))
        return game, events

    def _place(self, game: Tetranim, move: TetranimMove) -> Step:
        hand = self.held[self.turn]
        faults, lacking = self._faults(move), self._lacking(move.letter)
        refuse_any(faults + lacking, "place" if faults else "hand")
        hands = self.held.set(self.turn, hand.after(move.letter))
        game = replace(game, placed=(*self.placed, (self.turn, move)), held=hands)
        events = [self._told(f"places the {move.letter} on {spaced(move.cells)}", "place", move.cells)]
        if not hands[self.turn].played:
            events.append(Event(f"{self.turn} gets all three back.", "hand"))
        if not any(game.moves(game.turn)):
            game = game.won_by(self.turn, f"{game.turn} has no room for the {listed(hands[game.turn], 'or')}", "end")
        return game, events

    def _told(self, deed: str, rule: str, cells: Shape = ()) -> Event:
        return Event(self.strikes.told(self.turn, deed), "chosen" if self.strikes.choosing else rule, cells)

    def _faults(self, move: TetranimMove) -> list[str]:
        cells, covered, made = move.cells, self._covered, _letter_of(move.cells)
        faults = [f"{cell} is off the board." for cell in cells if cell not in board_of(self._board)]
        faults += [f"{cell} is already under {covered[cell].owner}'s piece." for cell in cells if cell in covered]
        if repeats := named_twice(cells):
            return faults + repeats
        if not made:
            faults.append(f"{spaced(cells)} are not joined by their edges, so they make no piece.")
        elif made != move.letter:
            flipped = _letter_of(tuple(Cell(-cell.col, cell.row) for cell in cells)) == move.letter
            hint = " Pieces never flip." if flipped else ""
            faults.append(f"{spaced(cells)} make the {made}, not the {move.letter}.{hint}")
        return faults

    def _lacking(self, letter: str) -> list[str]:
        hand = self.held[self.turn]
        if letter in hand.played:
            return [f"{self.turn} must place the {listed(hand)} before getting the {letter} back."]
        if letter and letter not in hand.whole:
            return [f"The {letter} is not one of {self.turn}'s pieces: {self.turn} holds the {listed(hand)}."]
        return []

    def miss(self, seat: Seat) -> Step:
        strikes, outcome, event = self.strikes.after_miss(self.turn, self.revision)
        return replace(self, strikes=strikes, outcome=outcome), [event]

    def moves(self, seat: Seat) -> Iterable[TetranimMove]:
        return map(TetranimMove, self._unpicked) if self._drafting else self._placements()

    def _placements(self) -> Iterator[TetranimMove]:
        covered = set(self._covered)
        for letter in self.held[self.turn]:
            yield from (
                TetranimMove(letter, cells) for cells in placements(self._board, letter) if covered.isdisjoint(cells)
            )

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): piece for cell, piece in self._covered.items()}

    def hands(self, view: View) -> Pair[Sequence[str]]:
        return Pair.of(lambda seat: list(self.held[seat]))

    def counters(self, view: View) -> Mapping[str, int]:
        return self.strikes.counters()

    def overrulable(self) -> Reach:
        return Reach(None if self._drafting else Grid.around(board_of(self._board)), [PLAIN, *LETTERS], cards=LETTERS)

    def overruled(self, changed: Overruled) -> Step:
        strikes, outcome = self.strikes.overruled(changed)
        game = replace(self, turn=changed.turn or self.turn, strikes=strikes, outcome=outcome)
        game = game._with_picks(changed.cards()) if self._drafting else game._with_pieces(changed)
        if outcome or any(game.moves(game.turn)):
            return game, []
        return game.won_by(
            game.turn.other, f"{game.turn} has no room for the {listed(game.held[game.turn], 'or')}", "end"
        ), []

    def _with_picks(self, hands: Pair[tuple[str, ...]]) -> Tetranim:
        picks = {letter: seat for seat in Seat for letter in hands[seat]}
        require(len(picks) == sum(map(len, hands)), "In the draft there is only one of each piece.")
        require(len(picks) <= PICKS, f"The players draft {PICKS} pieces between them.")
        require(max(map(len, hands)) <= PICKS - 2, "That would leave the other player too few pieces.")
        in_order = {letter: picks[letter] for letter in (*self.picks, *picks) if letter in picks}
        return replace(self, picks=in_order, held=Pair.of(lambda seat: Hand(hands[seat])))

    def _with_pieces(self, changed: Overruled) -> Tetranim:
        refuse_any(
            (f"{cell} is off the board." for cell in changed.pieces if cell not in board_of(self._board)), OVERRULE
        )
        numbers = {cell: number for number, (_, move) in enumerate(self.placed) for cell in move.cells}
        placed = tuple(
            (piece.player, TetranimMove(piece.name or _letter_of(tuple(cells)), tuple(cells)))
            for piece, cells in changed.groups(numbers.get)
        )
        return replace(self, placed=placed, held=Pair.of(lambda seat: self.held[seat].holding(changed.cards()[seat])))

    def scene(self, view: View) -> Scene:
        step = f"Pick {len(self.picks) + 1} of {PICKS}" if self._drafting else f"Move {len(self.placed) + 1}"
        panels = Pair.of(lambda seat: self.strikes.panel(seat, tetrominoes.hand_items(self.held[seat], seat)))
        return Scene(
            self.strikes.label(step),
            (self._draft_picture() if self._drafting else self._board_picture(),),
            panels=panels,
            notes=("The piece left over is the board.",) if self._drafting else (),
        )

    def _draft_picture(self) -> Board:
        laid = {letter: tuple(c.step(corner) for c in SHAPES[letter][0]) for letter, corner in DRAFT_CORNERS.items()}
        marks: list[Mark] = [Group(laid[letter], owner, letter) for letter, owner in self.picks.items()]
        for letter in self._unpicked:
            marks += [Group(laid[letter], "wood"), Label(laid[letter][2], letter, size=1.1)]
        last = laid[list(self.picks)[-1]] if self.picks else ()
        return replace(
            _board_over({cell for cells in laid.values() for cell in cells}, marks, last), columns=(), rows=()
        )

    def _board_picture(self) -> Board:
        marks = [Group(move.cells, owner) for owner, move in self.placed]
        return _board_over(board_of(self._board), marks, marks[-1].cells if marks else ())

    def sheets(self, view: View) -> list[Sheet]:
        return [tetrominoes.rotation_sheet()]


def _placement(letter: str | None, cells: Sequence[Cell]) -> TetranimMove:
    return TetranimMove(letter or _letter_of(tuple(cells)), tuple(sorted(cells)))


def _between_corners(letter: str, one: Cell, other: Cell) -> TetranimMove:
    if len(cells := box(one, other)) != 4:
        raise Unreadable("This needs 4 cells, and it names 2.")
    return _placement(letter, cells)


def _letter_of(cells: Shape) -> str:
    return FIXED.get(normalised(cells), ("", 0))[0]


def _board_over(cells: set[Cell] | frozenset[Cell], marks: Iterable[Mark], last: Shape) -> Board:
    grid = Grid.around(cells)
    return Board(grid, tuple(marks), tuple(cell for cell in grid if cell not in cells), last)


GAME = Tetranim
