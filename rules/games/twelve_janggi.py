"""Twelve Janggi, from The Genius: take the King, or bring your own across, on a board of twelve cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from rules.api import DMO, EC, STEP_SYNONYMS, AnyGame, Board, Cell, Cells, Event, Fill, Game, Grid, Illegal, Item, Line
from rules.api import Mark, Maybe, MoveShape, OneOf, Overruled, Pair, Panel, Parts, Prompt, Reach, Scene, Seat, Setup
from rules.api import Step, Tie, Token, Typed, View, WithSynonyms, Words, listed, opening, option, refuse_any, require
from rules.api import step_words, verb, word

GRID = Grid(3, 4)
HOME_ROW = Pair(dmo=3, ec=0)
FORWARD = Pair(dmo=-1, ec=1)
FACING = Pair(dmo="▲", ec="▼")
ORTHOGONAL = ((0, 1), (-1, 0), (1, 0), (0, -1))
DIAGONAL = ((-1, 1), (1, 1), (-1, -1), (1, -1))
STEPS = {
    "King": (ORTHOGONAL + DIAGONAL, "any way"),
    "General": (ORTHOGONAL, "forward, back or sideways"),
    "Minister": (DIAGONAL, "diagonally"),
    "Man": (ORTHOGONAL[:1], "forward"),
    "Lord": (ORTHOGONAL + DIAGONAL[:2], "any way but diagonally back"),
}
"""Each piece's steps, as columns across and rows forward, and the same in words."""
NAMES = Words(list(STEPS), what="piece", may_be_cut=True)
SYNONYMS = {
    **STEP_SYNONYMS,
    r"(?:takes?|captures?|x) (?:the |his |her )?(king|general|minister|man|lord)": r"takes\1",
    r"(?:and )?promot\w+(?: to)?(?: a)?(?: lord)?": "",
    r"dropping|place|put": "drop",
    "captured|captive": "",
}


class JanggiPiece(NamedTuple):
    owner: Seat
    name: str


START = {
    Cell.named(cell): JanggiPiece(seat, name)
    for seat, cells in ((DMO, "B4 C4 A4 B3"), (EC, "B1 A1 C1 B2"))
    for cell, name in zip(cells.split(), ("King", "General", "Minister", "Man"), strict=True)
}


class JanggiSetup(Setup):
    tie: Tie = option("host", "Who wins if a position stands three times: host (you decide), dmo or ec.")


class JanggiMove(NamedTuple):
    start: Cell
    end: Cell

    def __str__(self) -> str:
        return f"{self.start} {self.end}"


class CaptiveDrop(NamedTuple):
    name: str
    end: Cell

    def __str__(self) -> str:
        return f"drop {self.name} {self.end}"


@dataclass(frozen=True, kw_only=True)
class TwelveJanggi(Game[JanggiSetup, JanggiMove | CaptiveDrop]):
    usual_seconds = 90
    search_pace = 8000

    pieces: Mapping[Cell, JanggiPiece] = field(default_factory=START.copy)
    held: Pair[tuple[str, ...]] = field(default=Pair((), ()))
    earlier: tuple[object, ...] = ()
    """The position before each turn so far."""

    def begin(self) -> AnyGame:
        return opening(self, seconds=self.usual_seconds)

    def awaited(self) -> Mapping[Seat, Prompt]:
        example = "b3 b2" if self.turn is DMO else "b2 b3"
        return {self.turn: Prompt("move or drop a piece", example, self.usual_seconds)}

    def moves(self, seat: Seat) -> list[JanggiMove | CaptiveDrop]:
        own = [cell for cell in GRID if cell in self.pieces and self.pieces[cell].owner is seat]
        steps = [JanggiMove(start, end) for start in own for end in self.reach(start) if end in GRID and end not in own]
        free = [cell for cell in GRID if cell not in self.pieces and cell.row != HOME_ROW[seat.other]]
        return [*steps, *(CaptiveDrop(name, cell) for name in dict.fromkeys(self.held[seat]) for cell in free)]

    def reach(self, cell: Cell) -> list[Cell]:
        owner, name = self.pieces[cell]
        return [cell.step((across, ahead * FORWARD[owner])) for across, ahead in STEPS[name][0]]

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        name, start = Maybe(Typed(NAMES.offering(()))), Cells(after=("from", "on", "at"))
        taking = Maybe(Typed(Parts(word("takes", "captures", "x"), name, in_order=True)))
        moves = OneOf(
            Parts(name, start, taking, Cells(), make=self._named_truly, in_order=True),
            Parts(verb("drop"), NAMES.offering(self.held[seat]), Cells(), make=lambda _, *drop: CaptiveDrop(*drop)),
        )
        return WithSynonyms(moves, SYNONYMS, lambda move: self._described(seat, move))

    def _named_truly(
        self, mover: str | None, start: Cell, taking: tuple[str, str | None] | None, end: Cell
    ) -> JanggiMove:
        for cell, name in ((start, mover), (end, taking and taking[1])):
            if name and cell in self.pieces and self.pieces[cell].name != name:
                raise Illegal(f"The piece on {cell} is a {self.pieces[cell].name}, not a {name}.", "move")
        if taking and end in GRID and end not in self.pieces:
            raise Illegal(f"There is nothing on {end} to take.", "capture")
        return JanggiMove(start, end)

    def _described(self, seat: Seat, move: JanggiMove | CaptiveDrop) -> list[str]:
        if isinstance(move, CaptiveDrop):
            return []
        taken = ["takes", f"takes{self.pieces[move.end].name}"] if move.end in self.pieces else []
        return [*step_words(move.start, move.end, FORWARD[seat]), *taken]

    def play(self, seat: Seat, move: JanggiMove | CaptiveDrop, took: int | None) -> Step:
        game, events = self.drop(seat, move) if isinstance(move, CaptiveDrop) else self.step(seat, move)
        return replace(game, turn=seat.other, earlier=(*self.earlier, self.position)).judged(seat), events

    def step(self, seat: Seat, move: JanggiMove) -> tuple[Self, list[Event]]:
        refuse_any(GRID.off_board(move), "move")
        pieces, held, (start, end) = dict(self.pieces), self.held, move
        piece, victim = pieces.pop(start, None), pieces.get(end)
        if not piece or piece.owner is not seat:
            raise Illegal(f"{seat} has no piece on {start}.", "move")
        if end not in self.reach(start):
            raise Illegal(
                f"A {piece.name} takes one step {STEPS[piece.name][1]}, so {start} cannot reach {end}.", "move"
            )
        if victim and victim.owner is seat:
            raise Illegal(f"{end} holds {seat}'s own {victim.name}.", "move")
        events = [Event(f"{seat} moves the {piece.name} from {start} to {end}.", "move", move)]
        if victim:
            events.append(Event(f"It takes the {victim.name}.", "capture"))
        if victim and victim.name != "King":
            held = held.set(seat, tuple(sorted([*held[seat], "Man" if victim.name == "Lord" else victim.name])))
        if piece.name == "Man" and end.row == HOME_ROW[seat.other]:
            piece = JanggiPiece(seat, "Lord")
            events.append(Event("The Man becomes a Lord.", "lord"))
        return replace(self, pieces=pieces | {end: piece}, held=held), events

    def drop(self, seat: Seat, drop: CaptiveDrop) -> tuple[Self, list[Event]]:
        refuse_any(GRID.off_board([drop.end]), "drop")
        hand, (name, cell) = list(self.held[seat]), drop
        if name not in hand:
            raise Illegal(f"{seat} has no {name} in hand.", "drop")
        if cell in self.pieces:
            raise Illegal(f"A drop needs an empty cell, and {cell} holds a {self.pieces[cell].name}.", "drop")
        if cell.row == HOME_ROW[seat.other]:
            raise Illegal(f"{cell} is in {seat.other}'s territory, where {seat} may not drop.", "drop")
        hand.remove(name)
        game = replace(
            self, pieces={**self.pieces, cell: JanggiPiece(seat, name)}, held=self.held.set(seat, tuple(hand))
        )
        return game, [Event(f"{seat} drops a {name} on {cell}.", "drop", [cell])]

    def judged(self, mover: Seat) -> Self:
        enemy = mover.other
        if not self.king(enemy):
            return self.won_by(mover, f"{enemy}'s King is taken", "king")
        if self.is_across(enemy):
            return self.won_by(enemy, f"the King has lasted a turn in {mover}'s territory", "across")
        if not self.moves(enemy):
            return self.won_by(mover, f"{enemy} has no move", "stuck")
        if self.earlier.count(self.position) < 2:
            return self
        cause = "the same position has stood three times"
        if self.setup.tie == "host":
            return self.won_by(None, cause, "repetition")
        return self.won_by(Seat(self.setup.tie), f"{cause}, and the setup settles it", "repetition")

    def miss(self, seat: Seat) -> Step:
        return self.won_by(seat.other, f"{seat} ran out of time", "clock"), []

    def enforce(self, seat: Seat, remedy: str, took: int | None) -> Step:
        return self.won_by(seat.other, f"{seat}'s move was invalid, which loses as a time-out does", "clock"), []

    @property
    def position(self) -> object:
        return self.pieces, self.held, self.turn

    def king(self, seat: Seat) -> Cell | None:
        return next((cell for cell, piece in self.pieces.items() if piece == (seat, "King")), None)

    def is_across(self, seat: Seat) -> bool:
        return (king := self.king(seat)) is not None and king.row == HOME_ROW[seat.other]

    def hands(self, view: View) -> Pair[Sequence[str]]:
        return self.held

    def overrulable(self) -> Reach:
        return Reach(GRID, list(STEPS), cards=list(STEPS))

    def overruled(self, changed: Overruled) -> Step:
        pieces = {cell: JanggiPiece(piece.player, piece.name) for cell, piece in changed.pieces.items()}
        held, turn = Pair.of(lambda seat: tuple(sorted(changed.cards()[seat]))), changed.turn or self.turn
        kings = [piece.owner for piece in pieces.values() if piece.name == "King"]
        require(len(set(kings)) == len(kings) and "King" not in held.dmo + held.ec, "Each player has just one King.")
        require(kings, "With both Kings gone, neither player would have won.")
        game = replace(self, pieces=pieces, held=held, turn=turn)
        mover = turn.other if turn.other in kings else turn
        # A ruling often restores an earlier position, and that is no repetition.
        return replace(replace(game, earlier=()).judged(mover), earlier=self.earlier), []

    def hints(self) -> list[str]:
        if self.outcome:
            return []
        seat, enemy, hints = self.turn, self.turn.other, []
        if takes := [move for move in self.moves(seat) if move.end == self.king(enemy)]:
            hints.append(f"{seat} can take the King, with {listed(takes, 'or')}.")
        if self.is_across(enemy):
            hints.append(f"{enemy}'s King is across, and wins unless {seat} takes it now.")
        if self.position in self.earlier:
            hints.append("This position stands for the second time. A third ends the game.")
        return hints

    def scene(self, view: View) -> Scene:
        rows = Pair.of(lambda seat: tuple(cell for cell in GRID if cell.row == HOME_ROW[seat]))
        marks: list[Mark] = [Fill(rows[seat], seat, "hatch", soft=True) for seat in (DMO, EC)]
        for cell in (cell for cell in GRID if cell in self.pieces):
            marks += [token(cell, self.pieces[cell]), *(arrow(cell, end) for end in self.reach(cell))]
        board = Board(GRID, tuple(marks), widths=(1.5,) * 3, heights=(1.15,) * 4)
        return Scene(f"Move {len(self.earlier) + 1}", (board,), panels=Pair.of(self.panel))

    def panel(self, seat: Seat) -> Panel:
        hand = (Item(Token(Cell(0, 0), seat, FACING[seat], "square", name=name), name) for name in self.held[seat])
        return Panel(f"{FACING[seat]} territory: row {HOME_ROW[seat] + 1}", tuple(hand))


def token(cell: Cell, piece: JanggiPiece) -> Token:
    owner, name = piece
    return Token(
        cell, owner, FACING[owner], "square", name, size=1.1, letter=name if len(name) < 5 else name[:3], name=name
    )


def arrow(cell: Cell, end: Cell) -> Line:
    """At the edge of the piece, clear of its name."""
    across, down = end.col - cell.col, end.row - cell.row
    points = ((cell.col + across * x, cell.row + down * y) for x, y in ((0.33, 0.33), (0.44, 0.47)))
    return Line(tuple(points), "ink", arrow=True, weight=0.6)


GAME = TwelveJanggi
