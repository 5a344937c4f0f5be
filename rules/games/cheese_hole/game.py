"""The two rounds of Cheese Hole, and their scoring."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.cells import LARGEST_SIDE, Cell, Grid
from rules.events import Event, Illegal, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.games.cheese_hole.picture import well_board
from rules.games.cheese_hole.well import Drop, LandedPiece, Well, lowered, names, row_letters
from rules.moves.shapes import (
    Cells,
    Joining,
    Maybe,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Typed,
    WithSynonyms,
    Words,
    joined,
    word,
)
from rules.moves.tokens import DASH
from rules.observation import Piece
from rules.parts import tetrominoes
from rules.parts.hand import Hand
from rules.parts.opening import opening
from rules.parts.tetrominoes import PIECE_WORD, PIECES
from rules.reach import PLAIN, Overruled, Reach
from rules.scene import Panel, Scene, Sheet
from rules.seats import DMO, Pair, Seat, View
from rules.setup import Setup, Tie, option, time_option
from rules.wording import listed, signed, spaced

ROW_COST = 2
CEILING_COST = 4
SCORING = ("Each cell shut in (dotted): +1.", f"A full row: −{ROW_COST}. The ceiling (hatched): −{CEILING_COST}.")
FULL_HANDS = Pair(Hand(tetrominoes.LETTERS), Hand(tetrominoes.LETTERS))
ROTATIONS = Words({str(degrees): degrees for degrees in tetrominoes.ROTATIONS}, what="rotation", after=("rotated",))
_TURNED = r"(?:rotated?|turn(?:ed)?|spun)"
SYNONYMS = {
    **tetrominoes.SYNONYMS,
    r"([iotszjl])(0|90|180|270)": r"\1 \2",
    r"r(?:ot)?(0|90|180|270)|(0|90|180|270)(?:cw|deg)": r"\1\2",
    r"(0|90|180|270) c(\d+)$": r"\1 \2",
    r"(90|270) ?(?:degrees )?(?:ccw|(?:counter|anti)[ -]?clockwise)": lambda turn: str(360 - int(turn[1])),
    rf"{_TURNED} (?:once )?(?:ccw|(?:counter|anti)[ -]?clockwise|(?:to the )?left)(?: once)?|-90": "270",
    rf"{_TURNED} twice|upside ?down|flipped|inverted|flat side up": "180",
    rf"{_TURNED} (?:once(?: clockwise| cw| right)?|(?:clockwise|cw|right)(?: once)?)(?! 90| 180| 270)": "90",
    r"(?:no|without) (?:rotation|turn)|(?:not |un)(?:rotated|turned)|default|normal|as is|flat side down": "0",
    r"(?:point\w*|facing|stem|nub)(?: to the)? (up|right|down|left)": lambda way: str(90 * "urdl".index(way[1][0])),
    r"(?:far|very|the) (left|right)(?: wall| side| edge| corner)?|(left|right) (?:wall|side|edge|corner)": r"\1\2",
    r"cent(?:e?red|re|er)(?: on| at| in)?(?: col\w*)? (\d+)": lambda middle: (
        f"{int(middle[1]) - 1} {int(middle[1]) + 1}"
    ),
    r"(\d+)(?:st|nd|rd|th) col\w*": r"\1",
    r"(first|last) col\w*": lambda end: "left" if end[1] == "first" else "right",
    r"(\d+) ?(?:-|to) ?(\d+)": r"\1 \2",
}


class CheeseHoleSetup(Setup):
    added_keys = ("top_out",)

    width: int = option(10, "The well's columns, 4 to 26.", ge=4, le=LARGEST_SIDE)
    height: int = option(16, "The rows under the ceiling, 3 to 22.", ge=3, le=22)
    holes: Literal["before-clear", "after-clear"] = option(
        "before-clear", "When holes are counted: before-clear (as the piece lands) or after-clear (once full rows go)."
    )
    top_out: Literal["penalty", "everything"] = option(
        "penalty", "What a piece that reaches the ceiling scores: only the penalty, or everything (holes and rows too)."
    )
    tie: Tie = option("host", "Who wins level totals: dmo, ec, or host to decide then.")
    turn_seconds: int | None = time_option(None, "The time for each turn.")


@dataclass(frozen=True, kw_only=True)
class CheeseHole(Game[CheeseHoleSetup, Drop]):
    has_points = True
    search_pace = 1500

    well: Well = Well(0, 0)  # noqa: RUF009
    hands_held: Pair[Hand[str]] = FULL_HANDS
    round: int = 1
    opener: Seat = DMO
    drops: int = 0
    """How many pieces have been dropped in this round."""
    last: tuple[Cell, ...] = ()
    scored: tuple[Cell, ...] = ()
    ended_well: Well | None = None
    """How round 1 ended, shown until round 2's first drop."""

    def begin(self) -> AnyGame:
        well = Well(self.setup.width, self.setup.height, open_at_ceiling=self.setup.top_out == "penalty")
        return opening(replace(self, well=well), DMO, seconds=self.setup.turn_seconds)

    def opened(self) -> Step:
        return replace(self, opener=self.turn), []

    def awaited(self) -> Mapping[Seat, Prompt]:
        return {self.turn: Prompt("drop a piece", "T 180 4", self.setup.turn_seconds)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        piece = joined(PIECES.offering(self.hands_held[seat]), Joining("drop", is_verb=True), PIECE_WORD)
        rotation = joined(ROTATIONS, Joining("degrees", "deg"))
        column = joined(
            Numbers(range(1, self.well.width + 1), what="column", after=("col", "column")), Joining("in", "at")
        )
        drops = OneOf(
            Parts(piece, rotation, column, make=Drop),
            Typed(Parts(piece, rotation, column, word(DASH, "to"), Numbers(), make=_drop_across, in_order=True)),
            Typed(Parts(Maybe(piece), Several(Cells(value=_row_first), 4), make=self._drop_onto)),
        )
        return WithSynonyms(drops, SYNONYMS, self._described)

    def _described(self, drop: Drop) -> list[object]:
        shape, columns = tetrominoes.SHAPES[drop.letter], range(drop.column, drop.column + drop.width)
        rotations = [rotation for rotation in shape if shape[rotation] == shape[drop.rotation]]
        walls = [wall for wall, column in (("left", 1), ("right", self.well.width)) if column in columns]
        return [*columns, *rotations, *walls, *tetrominoes.lying(shape[drop.rotation])]

    def _drop_onto(self, letter: str | None, cells: list[Cell]) -> Drop:
        shape = tetrominoes.normalised(Cell(cell.col, -cell.row) for cell in cells)
        shown = spaced(names(cells))
        if shape not in tetrominoes.FIXED:
            raise Illegal(f"{shown} is not the shape of a piece. Rows are letters, and columns numbers.", "pieces")
        drop = Drop(*tetrominoes.FIXED[shape], min(cell.col for cell in cells) + 1)
        if letter and letter != drop.letter:
            raise Illegal(f"{shown} is the shape of {drop.letter}, not {letter}. Pieces never flip.", "pieces")
        if not self._outside(drop) and (landing := self.well.landing(drop)) != tuple(sorted(cells)):
            raise Illegal(f"Dropped there, {drop.letter} rests on {spaced(names(landing))}, not {shown}.", "drop")
        return drop

    def _outside(self, drop: Drop) -> list[str]:
        right = drop.column + drop.width - 1
        if drop.column >= 1 and right <= self.well.width:
            return []
        return [f"{drop} would cover columns {drop.column} to {right}, but the well has 1 to {self.well.width}."]

    def play(self, seat: Seat, move: Drop, took: int | None) -> Step:
        hand = self.hands_held[seat]
        spent = [f"{seat} has played {move.letter}, and still holds {listed(hand)}."] if move.letter not in hand else []
        refuse_any(spent + self._outside(move), "hand" if spent else "drop")
        cells = self.well.landing(move)
        game = replace(
            self,
            well=self.well.holding(cells, LandedPiece(seat, move.letter, self.drops)),
            hands_held=self.hands_held.set(seat, hand.after(move.letter)),
            turn=seat.other,
            drops=self.drops + 1,
            last=cells,
            scored=(),
            ended_well=None,
        )
        events = [Event(f"{seat} drops {move} onto {spaced(names(cells))}.", "drop", names(cells))]
        at_ceiling = any(cell.row >= self.well.ceiling for cell in cells)
        if not at_ceiling or self.setup.top_out == "everything":
            game, scoring = game._scored(seat, self.well.holes())
            events += scoring
        if at_ceiling:
            game, ending = game._round_ended(seat)
            events += ending
        return game, events

    def _scored(self, seat: Seat, old_holes: set[Cell]) -> tuple[CheeseHole, list[Event]]:
        rows = self.well.full_rows(cell.row for cell in self.last)
        cleared = self.well.without(rows)
        shut = sorted(self.well.holes() - old_holes)
        working = [f"Open before the drop, and shut in as it lands: {spaced(names(shut)) or 'no cell'}."]
        if rows and self.setup.holes == "after-clear":
            remaining = cleared.holes()
            shut = [cell for cell in shut if lowered(cell, rows) in remaining]
            working.append(f"Still shut in once the rows are gone: {spaced(names(shut)) or 'no cell'}.")
        gain = f"It shuts in {spaced(names(shut))}: {signed(len(shut))}." if shut else "No new hole."
        events = [Event(gain, "holes", names(shut), working=working)]
        if rows:
            which = f"{'row' if len(rows) == 1 else 'rows'} {listed(row_letters(rows))}"
            events.append(Event(f"It fills {which}, now removed: {signed(-ROW_COST * len(rows))}.", "rows"))
        return replace(
            self,
            well=cleared,
            points=self.points.add(seat, len(shut) - ROW_COST * len(rows)),
            last=tuple(lowered(cell, rows) for cell in self.last if cell.row not in rows),
            scored=tuple(lowered(cell, rows) for cell in shut),
        ), events

    def _round_ended(self, seat: Seat) -> tuple[CheeseHole, list[Event]]:
        game = replace(self, points=self.points.add(seat, -CEILING_COST))
        events = [Event(f"It reaches the ceiling: {signed(-CEILING_COST)}, and round {self.round} ends.", "ceiling")]
        if self.round == 2:
            return game.decided(game.points, "end", self.setup.tie, "the setup settles a tie"), events
        went_second = self.opener.other
        fresh = replace(self.well, blocks={})
        game = replace(game, well=fresh, ended_well=self.well, hands_held=FULL_HANDS, round=2, drops=0)
        return replace(game, turn=went_second), [*events, Event(f"{went_second} opens round 2.", "rounds")]

    def moves(self, seat: Seat) -> Iterable[Drop]:
        for letter in self.hands_held[seat]:
            for rotation in tetrominoes.distinct_rotations(letter):
                drops = (Drop(letter, rotation, column + 1) for column in range(self.well.width))
                yield from (drop for drop in drops if not self._outside(drop))

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {names([cell])[0]: Piece(block.owner, block.letter or None) for cell, block in self.well.blocks.items()}

    def hands(self, view: View) -> Pair[Sequence[str]]:
        return Pair.of(lambda seat: list(self.hands_held[seat]))

    def overrulable(self) -> Reach:
        letters = tetrominoes.LETTERS
        return Reach(Grid(self.well.ceiling, self.well.width), [PLAIN, *letters], cards=letters)

    def overruled(self, changed: Overruled) -> Step:
        """Nothing falls, and a full row stays."""
        well = replace(self.well, blocks={})
        for number, (piece, cells) in enumerate(changed.groups(lambda cell: self.well.blocks[_row_first(cell)]), 1):
            # Later drops are numbered upwards from zero.
            well = well.holding(map(_row_first, cells), LandedPiece(piece.player, piece.name, -number))
        hands = Pair.of(lambda seat: self.hands_held[seat].holding(changed.cards()[seat]))
        game = replace(self, well=well, hands_held=hands, last=(), scored=(), ended_well=None)
        return replace(game, turn=changed.turn or self.turn), []

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [tetrominoes.rotation_sheet()]

    def scene(self, view: View) -> Scene:
        boards = [well_board(self.well, self.last, self.scored)]
        if self.ended_well:
            boards = [
                well_board(self.ended_well, self.last, self.scored, "End of round 1"),
                well_board(self.well, (), (), "Now"),
            ]
        panels = Pair.of(lambda seat: Panel(items=tetrominoes.hand_items(self.hands_held[seat], seat)))
        label = f"Round {self.round} of 2, drop {self.drops + 1}"
        return Scene(label, tuple(boards), panels=panels, notes=SCORING)


def _row_first(cell: Cell) -> Cell:
    """In the well, rows are letters and columns are numbers."""
    return Cell(cell.row, cell.col)


def _drop_across(letter: str, rotation: int, first: int, _: str, last: int) -> Drop:
    drop = Drop(letter, rotation, first)
    if last - first + 1 != drop.width:
        raise Illegal(f"At {rotation}, {letter} is {drop.width} wide, so it cannot cover {first} to {last}.", "pieces")
    return drop
