"""Monorail, from the television show The Genius: lay track until one loop runs through every tile."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby, islice, permutations, product
from random import Random
from typing import Any, Literal

from rules.api import AnyGame, Board, Cell, Cells, Event, Fill, Game, Grid, Illegal, Item, Joining, Line, Mark
from rules.api import MoveShape, OneOf, Overruled, Parts, Piece, Prompt, Reach, Scene, Seat, Setup, Several, Step
from rules.api import Token, View, WithRandomPlay, WithSynonyms, Words, counted, duration, joined, listed, opening
from rules.api import option, refuse_any, require, time_option, verb

MOST_IN_A_TURN = 3
MOST_TILES = 20
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}
COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
GLYPHS = {"ew": "─", "ns": "│", "ne": "└", "nw": "┘", "es": "┌", "sw": "┐"}
"""Each piece is named for the two sides that its track joins."""

Track = Mapping[Cell, str]


@dataclass(frozen=True)
class Lay:
    track: Track

    def __str__(self) -> str:
        return ", ".join(f"{cell} {piece}" for cell, piece in self.track.items())


Move = Lay | Literal["impossible", "pass"]


class MonorailSetup(Setup):
    tiles: int = option(16, "How many tiles the players share, besides the station: 6 to 20.", ge=6, le=MOST_TILES)
    turn_seconds: int | None = time_option(None, "The time for each turn.")

    @property
    def station(self) -> tuple[Cell, Cell]:
        """It stands as far from each edge as a loop can reach."""
        margin = max(6, self.tiles // 2 - 2)
        return Cell(margin, margin), Cell(margin + 1, margin)

    @property
    def table(self) -> Grid:
        margin = self.station[0].col
        return Grid(2 * margin + 2, 2 * margin + 1)

    @classmethod
    def page_facts(cls, public: Mapping[str, Any]) -> Mapping[str, Any]:
        setup = cls.checked(public)
        corner = Cell(setup.table.width - 1, setup.table.height - 1)
        return {"corner": corner, "station": listed(setup.station)}


@dataclass(frozen=True, kw_only=True)
class Monorail(Game[MonorailSetup, Move]):
    search_pace = 2000

    track: Track = field(default_factory=dict)
    owners: Mapping[Cell, Seat] = field(default_factory=dict)
    last_laid: tuple[Cell, ...] = ()
    turns: int = 0
    spare: int = 0
    """The tiles that the host has added to the setup's."""
    is_challenged: bool = False
    """Whether the other player has said "impossible"."""

    @property
    def left(self) -> int:
        return self.setup.tiles + self.spare - len(self.owners)

    @property
    def most(self) -> int:
        """How many tiles may be laid now."""
        return self.left if self.is_challenged else min(MOST_IN_A_TURN, self.left)

    def begin(self) -> AnyGame:
        game = replace(self, track=dict.fromkeys(self.setup.station, "ew"))
        return opening(game, seconds=self.setup.turn_seconds)

    def briefing(self) -> Sequence[str]:
        last = Cell(self.setup.table.width - 1, self.setup.table.height - 1)
        clock = f"Each turn has {duration(limit)}." if (limit := self.setup.turn_seconds) else "There is no clock."
        table = f"The table runs from A1 to {last}, and the station is on {listed(self.setup.station)}."
        return table, f"The players share {self.setup.tiles} tiles. {clock}"

    def awaited(self) -> Mapping[Seat, Prompt]:
        task = "complete the loop in one submission" if self.is_challenged else "lay track or say impossible"
        # The example never changes with the layout, or it could give a move away.
        beside = self.setup.station[0].step(STEPS["w"])
        example = Lay({beside: "ne", beside.step(STEPS["n"]): "es"})
        return {self.turn: Prompt(task, str(example).lower(), self.setup.turn_seconds)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        tile = Parts(Cells(), TILES, Joining("tile", "track"))
        lay = joined(Parts(Several(tile, 1, 40), make=_lay_of), Joining("lay", is_verb=True))
        claim = verb("impossible", "call impossible", "declare impossible", "claim impossible")
        giving_up = verb("pass").offering(["pass"] if self.is_challenged else [])
        moves = OneOf(lay, claim.offering([] if self.is_challenged else ["impossible"]), giving_up)
        synonyms = {r"(?:cant|can ?not) be (?:done|completed|finished)|(?:not|isnt) (?:possible|doable)": "impossible"}
        if self.is_challenged:
            synonyms = {r"(?:cant|can ?not) (?:be done|do it|finish it)|concede|(?:you|u) (?:win|got me)": "pass"}
        described = Parts(Several(OneOf(Cells(), Words(LOOSE_MEANINGS)), 2, 80), make=self._likely_lay)
        synonyms[r"(?:both|all)(?: two| three| [23])?|(?:two|three|[23])(?= [a-z]{4})"] = ""
        return WithRandomPlay(WithSynonyms(moves, synonyms, loose_form=described), self._random_move)

    def _likely_lay(self, said: Sequence[Cell | frozenset[str]]) -> Lay:
        """The one lay that fits words which leave some tile open, as "a straight on f7" does."""
        tiles = _tiles_described(said)
        lays = (dict(zip(tiles, pieces, strict=True)) for pieces in product(*tiles.values()))
        # After "impossible" every lay is legal, and choosing the pieces that fit would be playing for them.
        fitting = (lay for lay in lays if self.is_challenged or not any(self._clashes(lay)))
        found = list(islice(fitting, 2)) if 0 < len(tiles) <= self.most else []
        if len(found) != 1:
            raise Illegal("Name each cell, and the two sides that its track joins.", "lay")
        return _lay_of(list(found[0].items()))

    def play(self, seat: Seat, move: Move, took: int | None) -> Step:
        if isinstance(move, Lay):
            return self._laid(seat, move)
        if move == "pass":
            if not self.is_challenged:
                raise Illegal("There is no passing: lay track, or say “impossible”.", "pass")
            return self._not_completed(seat), [Event(f"{seat} passes.", "answer")]
        if self.is_challenged:
            raise Illegal("“Impossible” has been said already: complete the loop, or pass.", "answer")
        task = f"{seat.other} has one submission to complete the loop, with {counted(self.left, 'tile')} left."
        event = Event(f"{seat} says it is impossible. {task}", "impossible")
        return replace(self, is_challenged=True, turn=seat.other, last_laid=()), [event]

    def miss(self, seat: Seat) -> Step:
        if not self.is_challenged:
            return super().miss(seat)
        return self._not_completed(seat), [Event(f"{seat} lays no track.", "answer")]

    def _laid(self, seat: Seat, lay: Lay) -> Step:
        rule = "answer" if self.is_challenged else "lay"
        refuse_any(self._without_room(lay.track), rule)
        if not self.is_challenged:
            refuse_any(self._out_of_line(lay.track), rule)
            refuse_any(self._clashes(lay.track), "fit")
        owners = {**self.owners, **dict.fromkeys(lay.track, seat)}
        game = replace(self, track={**self.track, **lay.track}, owners=owners, last_laid=tuple(lay.track))
        game = replace(game, turn=seat.other, turns=self.turns + 1)
        stretches = _stretches(game.track)
        game = game._judged(seat, stretches, is_answer=self.is_challenged)
        working = [
            f"{'A closed loop' if _is_closed(stretch) else 'Open track'}: {' '.join(str(cell) for cell, *_ in stretch)}"
            for stretch in stretches
        ]
        return game, [Event(f"{seat} lays {lay}.", rule, game.last_laid, working=working)]

    def _judged(self, seat: Seat, stretches: Sequence["Stretch"], is_answer: bool) -> "Monorail":
        """Once this player has laid track."""
        if len(stretches) == 1 and _is_closed(stretches[0]):
            return self.won_by(seat, "the loop is complete", "loop")
        if is_answer:
            return self._not_completed(seat)
        if not self.left:
            return self.won_by(seat.other, f"{seat} laid the last tile without completing the loop", "last-tile")
        return self

    def _not_completed(self, seat: Seat) -> "Monorail":
        return self.won_by(seat.other, f"{seat} did not complete the loop after “impossible”", "impossible")

    def _without_room(self, lay: Track) -> Iterator[str]:
        if len(lay) > self.left:
            yield f"This lays {len(lay)} tiles, with only {self.left} left."
        elif len(lay) > self.most:
            yield f"This lays {len(lay)} tiles, and a turn lays at most {self.most}."
        yield from self.setup.table.off_board(lay)
        yield from (f"{cell} already holds a tile." for cell in lay if cell in self.track)

    def _out_of_line(self, lay: Track) -> Iterator[str]:
        if sorted(lay) not in (_row(min(lay), side, len(lay)) for side in "es"):
            yield f"{listed(lay)} are not side by side in one row or column."
        if not self._touches(lay):
            yield f"{listed(lay, 'or')} must share an edge with a tile that is already down."

    def _touches(self, cells: Iterable[Cell]) -> bool:
        return any(other in self.track for cell in cells for other in cell.neighbours())

    def _clashes(self, lay: Track) -> Iterator[str]:
        table = self.setup.table
        for (cell, piece), side in product(lay.items(), STEPS):
            other = cell.step(STEPS[side])
            if side in piece and other not in table:
                yield f"The track on {cell} would run off the {COMPASS[side]} edge of the table."
            facing = lay.get(other) or self.track.get(other)
            if facing and (side in piece) != (OPPOSITE[side] in facing):
                start, end = (cell, other) if side in piece else (other, cell)
                yield f"The track on {start} would end against a blank side of {end}."

    def _places(self) -> Iterator[list[Cell]]:
        """Each set of cells that an ordinary turn may cover."""
        table = self.setup.table
        near = sorted({other for cell in self.track for other in cell.neighbours() if other not in self.track})
        for length in range(1, self.most + 1):
            starts = ((cell.step(STEPS[side], -i), side) for cell in near for side in "es" for i in range(length))
            for cells in dict.fromkeys(tuple(_row(start, side, length)) for start, side in starts):
                if all(cell in table and cell not in self.track for cell in cells):
                    yield list(cells)

    def _lays_on(self, cells: Sequence[Cell]) -> Iterator[Lay]:
        fitting = [[piece for piece in GLYPHS if not any(self._clashes({cell: piece}))] for cell in cells]
        lays = (dict(zip(cells, pieces, strict=True)) for pieces in product(*fitting))
        return (Lay(lay) for lay in lays if not any(self._clashes(lay)))

    def moves(self, seat: Seat) -> Iterator[Move]:
        if self.is_challenged:
            yield "pass"
            return
        yield "impossible"
        for cells in self._places():
            yield from self._lays_on(cells)

    def _random_move(self, random: Random) -> str:
        if self.is_challenged:
            way = completion(self.track, self.left)
            return str(Lay(way)) if way and not self.setup.table.off_board(way) else "pass"
        lays = list(self._lays_on(random.choice(list(self._places()))))
        return str(random.choice(lays)) if lays and random.random() > 0.1 else "impossible"

    def moves_to_weigh(self, seat: Seat) -> Iterable[Move]:
        way = completion(self.track, self.left)
        if self.is_challenged:
            return [Lay(way) if way and not self.setup.table.off_board(way) else "pass"]
        return self.moves(seat) if way else ["impossible"]

    def hints(self) -> Sequence[str]:
        if self.outcome:
            return ()
        way = completion(self.track, self.left)
        if way and self.setup.table.off_board(way):
            return ()  # Only the host's rulings bring the edge within reach, and the search does not know of it.
        if way:
            return [f"The loop can still be completed, with {counted(len(way), 'tile')} at the fewest: {Lay(way)}."]
        return [f"The loop can no longer be completed with the {counted(self.left, 'tile')} left."]

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(self.owners.get(cell), piece) for cell, piece in self.track.items()}

    def counters(self, view: View) -> Mapping[str, int]:
        return {"tiles": self.left}

    def overrulable(self) -> Reach:
        also = {spelling: piece for piece in GLYPHS for spelling in (piece[::-1], GLYPHS[piece])}
        return Reach(self.setup.table, list(GLYPHS), also=also)

    def overruled(self, changed: Overruled) -> Step:
        """Giving the turn back to a player who has said "impossible" withdraws that."""
        track = {cell: piece.name for cell, piece in changed.pieces.items()}
        owners = {cell: piece.owner for cell, piece in changed.pieces.items() if piece.owner}
        require(track.keys() - owners.keys() == set(self.setup.station), "The station stays where it is.")
        ends = (
            cell.step(STEPS[side])
            for cell in changed.pieces
            if changed.pieces[cell].came_from != cell
            for side in track[cell]
        )
        require(all(end in self.setup.table for end in ends), "That track would run off the edge of the table.")
        turn, spare = changed.turn or self.turn, self.spare + changed.counters["tiles"] - self.left
        game = replace(self, track=track, owners=owners, turn=turn, spare=spare, last_laid=())
        game = replace(game, is_challenged=self.is_challenged and turn is self.turn)
        require(game.left >= 0, f"There are only {counted(self.setup.tiles + spare, 'tile')}.")
        require(self.setup.tiles + spare <= MOST_TILES, f"The players share at most {MOST_TILES} tiles.")
        last = next((piece.player for piece in reversed(list(changed.pieces.values())) if piece.put), turn.other)
        return game._judged(last, _stretches(track), is_answer=False), []

    def scene(self, view: View) -> Scene:
        key = [Item(Token(Cell(0, 0), "white", glyph, "square"), piece) for piece, glyph in GLYPHS.items()]
        return Scene(
            "The answer" if self.is_challenged else f"Turn {self.turns + 1}",
            (self._board(),),
            key=tuple(key),
            notes=("Sides: n↑, e→, s↓, w←", "★ marks the station."),
            subtitle=f"{counted(self.left, 'tile')} left",
        )

    def _board(self) -> Board:
        """Only the track and the cells around it, since all of the table would be too small to read."""

        def around(used: Sequence[int], size: int) -> range:
            margin = 2 if max(used) - min(used) < MOST_IN_A_TURN else 1
            return range(max(0, min(used) - margin), min(size, max(used) + margin + 1))

        cols = around([cell.col for cell in self.track], self.setup.table.width)
        rows = around([cell.row for cell in self.track], self.setup.table.height)

        def shown(cell: Cell) -> Cell:
            return Cell(cell.col - cols[0], cell.row - rows[0])

        marks: list[Mark] = [Fill((shown(cell),), self.owners.get(cell, "ink"), soft=True) for cell in self.track]
        marks += [_rail(stretch) for stretch in _stretches({shown(cell): piece for cell, piece in self.track.items()})]
        marks += [_emblem(shown(cell), piece, self.owners.get(cell)) for cell, piece in self.track.items()]
        return Board(
            Grid(len(cols), len(rows)),
            tuple(marks),
            lit=tuple(map(shown, self.last_laid)),
            columns=tuple(chr(ord("A") + col) for col in cols),
            rows=tuple(str(row + 1) for row in rows),
        )


def _row(start: Cell, side: str, length: int) -> list[Cell]:
    return [start.step(STEPS[side], i) for i in range(length)]


# Following the track.

Stretch = list[tuple[Cell, str, str]]
"""Joined tiles in order, each with the side where the track comes in and the side where it leaves."""


def _stretches(track: Track) -> list[Stretch]:
    unseen, found = dict(track), []

    def onward(cell: Cell, out: str) -> Iterator[tuple[Cell, str, str]]:
        while (into := OPPOSITE[out]) in unseen.get(cell := cell.step(STEPS[out]), ""):
            out = unseen.pop(cell).replace(into, "")
            yield cell, into, out

    for cell, piece in track.items():
        if unseen.pop(cell, None):
            ahead, behind = list(onward(cell, piece[0])), list(onward(cell, piece[1]))
            found.append([*((at, out, into) for at, into, out in reversed(behind)), (cell, piece[1], piece[0]), *ahead])
    return found


def _ends(stretch: Stretch) -> tuple[Cell, Cell]:
    """The cells that its two ends point into."""
    (first, into, _), (last, _, out) = stretch[0], stretch[-1]
    return first.step(STEPS[into]), last.step(STEPS[out])


def _is_closed(stretch: Stretch) -> bool:
    return _ends(stretch) == (stretch[-1][0], stretch[0][0])


# The host's hint.

Link = tuple[Cell, Cell]
"""Two neighbouring cells that track joins."""


def completion(track: Track, left: int) -> Track | None:
    """The fewest tiles that complete the loop, in order along it, if `left` are enough.

    The table's edges need no test, because no loop that is short enough can cross them.
    """
    links = {_link(cell, cell.step(STEPS[side])) for cell, piece in track.items() for side in piece}
    meeting = Counter(cell for link in links for cell in link)
    if max(meeting.values()) > 2:
        return None
    # An empty cell that two tiles point into has only one piece that fits.
    known = {cell: _piece_on(cell, links) for cell, count in meeting.items() if count == 2}
    stretches = _stretches(known)
    added: list[Link] | None
    if any(map(_is_closed, stretches)):
        added = [] if len(stretches) == 1 and len(known) <= len(track) + left else None
    else:
        added = _shortest_join(links, set(known), [_ends(stretch) for stretch in stretches], len(track) + left)
    if added is None:
        return None
    links.update(added)
    [loop] = _stretches({**track, **{cell: _piece_on(cell, links) for link in links for cell in link}})
    return {cell: _piece_on(cell, links) for cell, *_ in loop if cell not in track}


def _piece_on(cell: Cell, links: Container[Link]) -> str:
    return "".join(side for side in STEPS if _link(cell, cell.step(STEPS[side])) in links)


def _link(one: Cell, other: Cell) -> Link:
    return (one, other) if one < other else (other, one)


def _gap(one: Cell, other: Cell) -> str:
    """The line between two columns or two rows that a link crosses."""
    return f"col {min(one.col, other.col)}" if one.row == other.row else f"row {min(one.row, other.row)}"


@cache
def _exits(cell: Cell) -> list[tuple[Cell, str]]:
    return [(other, _gap(cell, other)) for other in cell.neighbours()]


def _shortest_join(links: set[Link], full: set[Cell], ends: list[tuple[Cell, Cell]], longest: int) -> list[Link] | None:
    """The links that join these stretches into one loop of at most `longest` cells.

    A loop crosses each line within its span an even number of times, and at least twice. So some crossings are
    `owed` already, and any other makes the loop two cells longer. That leaves the search little room to wander.
    """
    cols, rows = zip(*(cell for link in links for cell in link), strict=True)
    span = [f"col {at}" for at in range(min(cols), max(cols))] + [f"row {at}" for at in range(min(rows), max(rows))]
    crossed = Counter(_gap(*link) for link in links)
    owed = defaultdict(int, {gap: crossed[gap] % 2 if crossed[gap] else 2 for gap in span})

    def join(far_end: dict[Cell, Cell], spare: int) -> list[Link] | None:
        # The end with the fewest ways on goes first, so that a dead end is found at once.
        fewest = None
        for start, far in far_end.items():
            ways = [
                (to, gap)
                for to, gap in _exits(start)
                if (spare or owed[gap]) and to not in full and (to != far or len(far_end) == 2)
            ]
            if not ways:
                return None
            if fewest is None or len(ways) < len(fewest):
                end, fewest = start, ways
        for to, gap in fewest or ():
            if to == far_end[end]:
                return [_link(end, to)]
            after, filled, debt = far_end.copy(), (end, to) if to in far_end else (end,), owed[gap]
            one, other = after.pop(end), after.pop(to, to)
            after[one], after[other] = other, one
            full.update(filled)
            owed[gap] = debt - 1 if debt else 1
            rest = join(after, spare if debt else spare - 2)
            owed[gap] = debt
            full.difference_update(filled)
            if rest is not None:
                return [_link(end, to), *rest]
        return None

    spares = range(0, longest - len(links) - sum(owed.values()) + 1, 2)
    far_end = dict(ends) | {other: one for one, other in ends}
    return next(filter(None, (join(far_end, spare) for spare in spares)), None)


# Reading a lay.


def _spellings(piece: str) -> Iterator[str]:
    yield GLYPHS[piece]
    for one, other in permutations(piece):
        yield from (
            f"{first}{link}{second}"
            for first, second in ((one, other), (COMPASS[one], COMPASS[other]))
            for link in (" ", " to ", " and ")
        )


TILES = Words(
    list(GLYPHS),
    {spelling: piece for piece in GLYPHS for spelling in _spellings(piece)} | {"horizontal": "ew", "vertical": "ns"},
    what="tile",
    after=("a", "from", "joining", "connecting"),
)
_SIDES = {"n": "n north up top", "e": "e east right", "s": "s south down bottom", "w": "w west left"}
_KINDS = {
    "straight straights": ("ew", "ns"),
    "bend bends curve curves curved corner corners": ("ne", "nw", "es", "sw"),
    "across horizontally": ("ew",),
    "vertically": ("ns",),
    **{words: tuple(piece for piece in GLYPHS if side in piece) for side, words in _SIDES.items()},
    **{piece: (piece,) for piece in GLYPHS},
}
LOOSE_MEANINGS = {word: frozenset(pieces) for words, pieces in _KINDS.items() for word in words.split()}
"""The pieces that each word allows. These are only ever proposed: "left" may be a side, or the way a train turns."""


def _lay_of(tiles: Sequence[tuple[Cell, str]]) -> Lay:
    if twice := [cell for cell, times in Counter(cell for cell, _ in tiles).items() if times > 1]:
        raise Illegal(f"{listed(twice)} can hold only one tile.", "lay")
    return Lay(dict(sorted(tiles)))


def _tiles_described(said: Sequence[Cell | frozenset[str]]) -> dict[Cell, list[str]]:
    """Each cell with the pieces that it may mean. In "straights on g6 and h6", one word serves several cells."""
    cells = [term for term in said if isinstance(term, Cell)]
    if len(cells) == 1:
        said = [*(term for term in said if not isinstance(term, Cell)), *cells]
    if len(set(cells)) < len(cells) or isinstance(said[0], Cell) == isinstance(said[-1], Cell):
        return {}
    tiles: dict[Cell, list[str]] = {}
    allowed: list[str] = []
    for are_cells, run in groupby(said[::-1] if isinstance(said[0], Cell) else said, lambda t: isinstance(t, Cell)):
        terms = list(run)
        if not are_cells:
            allowed = [piece for piece in GLYPHS if all(piece in meaning for meaning in terms)]
        tiles |= {cell: allowed for cell in terms if isinstance(cell, Cell)}
    return tiles


# Drawing.


def _rail(stretch: Stretch) -> Line:
    """From the middle of one side of each tile to the middle of the other, curving at a bend."""
    points = []
    for cell, into, out in stretch:
        for share in (0, 1) if out == OPPOSITE[into] else (0, 0.25, 0.5, 0.75, 1):
            x, y = (
                ((1 - share) ** 2 * start + share**2 * end) / 2
                for start, end in zip(STEPS[into], STEPS[out], strict=True)
            )
            points.append((cell.col + x, cell.row + y))
    return Line(tuple(point for point, _ in groupby(points)), "ink", weight=1.4)


def _emblem(cell: Cell, piece: str, owner: Seat | None) -> Token:
    """It stands in a corner that the track leaves free."""
    nudge = (0.28 if "w" in piece else -0.28, 0.28 if "n" in piece else -0.28)
    if owner:
        return Token(cell, owner, size=0.5, letter=GLYPHS[piece], nudge=nudge)
    return Token(cell, "gold", shape="star", size=0.5, letter="═", nudge=nudge)


GAME = Monorail
