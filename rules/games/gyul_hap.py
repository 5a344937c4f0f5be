"""Gyul! Hap!, from The Genius: call the matching threes among nine symbols, or that none is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator

from rules.api import AnyGame, Board, Chance, Colour, Event, Game, Grid, Illegal, Label, Mark, MoveShape, Numbered
from rules.api import Numbers, OneOf, Overruled, Pair, Panel, Parts, Piece, Prompt, Reach, Scene, Seat, Setup, Several
from rules.api import Shape, Step, Tie, Token, Typed, View, WithSynonyms, counted, listed, opening, option, require
from rules.api import verb, word

COLOURS: dict[str, Colour] = {"R": "red", "B": "blue", "Y": "gold"}
SHAPES: dict[str, tuple[Shape, float]] = {"C": ("disc", 1.0), "T": ("triangle", 1.05), "S": ("square", 0.86)}
BACKGROUNDS: dict[str, Colour] = {"W": "white", "G": "grey", "B": "black"}
FEATURES = ("colours", "shapes", "backgrounds")
SYMBOLS = ["".join(initials) for initials in product(COLOURS, SHAPES, BACKGROUNDS)]
CELLS = dict(enumerate(Grid(3, 3), 1))
SIDES = (1.65, 1.65, 1.65)
"""Cells are only drawn so large, unless they are stretched."""


def nine_symbols(layout: str) -> str:
    symbols = layout.upper().replace(",", " ").split()
    if strange := [symbol for symbol in symbols if symbol not in SYMBOLS]:
        raise ValueError(f"{strange[0]} is not a colour (R, B, Y), a shape (C, T, S) and a background (W, G, B)")
    if len(symbols) != 9 or len(set(symbols)) != 9:
        raise ValueError(
            f"a round needs nine symbols, all different, but has {len(set(symbols))} in {len(symbols)} places"
        )
    return " ".join(symbols)


class GyulHapSetup(Setup):
    rounds: int = option(10, "How many rounds are played.", ge=1, le=100)
    tiebreaks: int = option(3, "The most rounds that level scores can add.", ge=0, le=100)
    hap_points: int = option(1, "What a new Hap scores.", ge=0)
    gyul_points: int = option(3, "What a right Gyul scores.", ge=0)
    penalty: int = option(1, "What a wrong call costs.", ge=0)
    passes: int = option(6, "How many passes in a row end a round, counting both players'.", ge=1)
    max_turns: int = option(60, "The most turns in a round.", ge=1)
    tie: Tie = option("host", "Who wins if it is still level: host (you decide), dmo or ec.")
    layouts: tuple[Annotated[str, AfterValidator(nine_symbols)], ...] = option(
        (),
        "Each round's symbols, as the initials of colour, shape and background: "
        '["RCW BTG YSB RCG BCW YTW RSB BSG YCB"]. The seed draws any further round.',
        secret=True,
        draws=True,
    )


class Hap(NamedTuple):
    low: int
    middle: int
    high: int

    def __str__(self) -> str:
        return f"hap {self.numbers}"

    @property
    def numbers(self) -> str:
        return f"{self.low} {self.middle} {self.high}"


Call = Hap | Literal["gyul", "pass"]
TRIPLES = [Hap(*three) for three in combinations(CELLS, 3)]


def mismatched(hap: Hap, symbols: Sequence[str]) -> list[str]:
    """The features that are neither all alike nor all different."""
    return [feature for at, feature in enumerate(FEATURES) if len({symbols[n - 1][at] for n in hap}) == 2]


@lru_cache(maxsize=32)
def haps_among(symbols: tuple[str, ...]) -> tuple[Hap, ...]:
    return tuple(hap for hap in TRIPLES if not mismatched(hap, symbols))


def _hap(_: str, numbers: Sequence[int]) -> Hap:
    if len(numbers) != 3 or len(CELLS.keys() & numbers) != 3:
        raise Illegal(f"A Hap needs three different numbers from 1 to 9, and this names {listed(numbers[:9])}.", "hap")
    return Hap(*sorted(numbers))


_HAP = word("hap", "합", may_be_left_out=True)
CALLS = WithSynonyms(
    OneOf(
        Parts(_HAP, Several(Numbers(CELLS), 3), make=_hap),
        Typed(Parts(_HAP, Numbers(), make=lambda hap, digits: _hap(hap, list(map(int, str(digits)))))),
        word("gyul", "gyeol", "결"),
        verb("pass"),
    ),
    {r"no more(?: haps?)?(?: left)?|(?:no haps?|none|nothing) left": "gyul", "skip": "pass", r"hap(\d+)": r"hap \1"},
)


@dataclass(frozen=True, kw_only=True)
class GyulHap(Game[GyulHapSetup, Call]):
    usual_seconds = 30
    search_pace = 5000
    has_points = True

    round: int = 0
    opener: Seat = Seat.DMO
    symbols: tuple[str, ...] = ()
    """Only this round's, so that no position can show a later one."""
    claimed: tuple[tuple[Hap, Seat], ...] = ()
    turns: int = 0
    passes: int = 0

    def begin(self) -> AnyGame:
        return opening(self, seconds=self.usual_seconds)

    def opened(self) -> Step:
        return self.next_round(self.turn)

    def awaited(self) -> Mapping[Seat, Prompt]:
        return {self.turn: Prompt("call a Hap or Gyul, or pass", "hap 1 5 9", self.usual_seconds)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return CALLS

    def play(self, seat: Seat, move: Call, took: int | None) -> Step:
        if isinstance(move, Hap):
            return self.call_hap(seat, move)
        return self.call_gyul(seat) if move == "gyul" else self.end_turn(Event(f"{seat} passes.", "pass"), passed=True)

    def miss(self, seat: Seat) -> Step:
        return self.end_turn(Event(f"{seat} made no call, which is a pass.", "pass"), passed=True)

    def call_hap(self, seat: Seat, hap: Hap) -> Step:
        if hap in self.haps_left():
            game = replace(self.scored(seat, self.setup.hap_points), claimed=(*self.claimed, (hap, seat)))
            verdict = f"a Hap, for {counted(self.setup.hap_points, 'point')}"
        else:
            game = self.scored(seat, -self.setup.penalty)
            fault = "not a Hap" if mismatched(hap, self.symbols) else "already claimed"
            verdict = f"{fault}, which costs {counted(self.setup.penalty, 'point')}"
        working = [f"The symbols are {listed(self.symbols[number - 1] for number in hap)}."]
        working += [
            f"The {feature} are neither all alike nor all different." for feature in mismatched(hap, self.symbols)
        ]
        cells = [CELLS[number] for number in hap]
        return game.end_turn(Event(f"{seat} calls {hap.numbers}: {verdict}.", "hap", cells, working=working))

    def call_gyul(self, seat: Seat) -> Step:
        called = Event(f"{seat} calls Gyul.", "gyul")
        secret = "whether the Gyul is right"
        if self.haps_left():
            wrong = Event(f"It is wrong, which costs {counted(self.setup.penalty, 'point')}.", "gyul", reveals=secret)
            return self.scored(seat, -self.setup.penalty).end_turn(called, wrong)
        right = Event(f"It is right, for {counted(self.setup.gyul_points, 'point')}.", "gyul", reveals=secret)
        return self.scored(seat, self.setup.gyul_points).end_round(called, right)

    def scored(self, seat: Seat, points: int) -> "GyulHap":
        return replace(self, points=self.points.add(seat, points))

    def end_turn(self, *events: Event, passed: bool = False) -> Step:
        game = replace(self, turn=self.turn.other, turns=self.turns + 1, passes=self.passes + 1 if passed else 0)
        if game.passes >= self.setup.passes:
            why = f"{counted(game.passes, 'pass', 'passes')} in a row"
        elif game.turns >= self.setup.max_turns:
            why = counted(game.turns, "turn")
        else:
            return game, events
        ended = Event(f"Round {self.round} ends after {why}.", "round")
        left = Event(f"Round {self.round} had {self.told_left()}.", "round", quiet=True, reveals="the Haps left")
        return game.end_round(*events, ended, left)

    def end_round(self, *events: Event) -> Step:
        added = self.round - self.setup.rounds
        if added >= self.setup.tiebreaks or (added >= 0 and self.points.leader()):
            return self.decided(self.points, "end", self.setup.tie), events
        game, begun = self.next_round(self.opener.other)
        level = [Event("The scores are level, so a round is added.", "level")] if added >= 0 else []
        # The cells of the last call would be marked among the new round's symbols.
        return game, [*(replace(event, cells=()) for event in events), *level, *begun]

    def next_round(self, opener: Seat) -> Step:
        number, given = self.round + 1, self.setup.layouts[self.round :]
        symbols = tuple(given[0].split() if given else self.chance.shuffle(SYMBOLS, f"gyul-hap/{number}")[:9])
        game = replace(self, round=number, opener=opener, turn=opener, symbols=symbols, claimed=(), turns=0, passes=0)
        codes = ", ".join(f"{n} {symbol}" for n, symbol in enumerate(symbols, 1))
        shown = Event(f"The symbols are {codes}.", "symbols", quiet=True, reveals=f"the symbols of round {number}")
        return game, [Event(f"{opener} opens round {number}.", "round"), shown]

    def haps_left(self) -> list[Hap]:
        claimed = dict(self.claimed)
        return [hap for hap in haps_among(self.symbols) if hap not in claimed]

    def told_left(self) -> str:
        left = [hap.numbers for hap in self.haps_left()]
        return f"{counted(len(left), 'Hap')} left: {', '.join(left)}" if left else "no Hap left"

    def for_search(self) -> AnyGame | None:
        """The round in play, as a match of its own with no later symbols."""
        one_round = self.setup.model_copy(update={"rounds": self.round, "tiebreaks": 0, "layouts": (), "tie": "host"})
        return replace(self, setup=one_round, chance=Chance(""), points=Pair(0, 0)) if self.round else None

    def counters(self, view: View) -> Mapping[str, int]:
        return {"passes": self.passes}

    def overrulable(self) -> Reach:
        symbols = {str(number): Piece(None, symbol) for number, symbol in enumerate(self.symbols, 1)}
        return Reach(Numbered(9) if symbols else None, (), SYMBOLS, more_cells=symbols)

    def overruled(self, changed: Overruled) -> Step:
        """A claim on a symbol that is changed keeps its point, and no longer counts as made."""
        symbols, passes = tuple(piece.name for _, piece in sorted(changed.pieces.items())), changed.counters["passes"]
        require(len(set(symbols)) == len(self.symbols), "A round needs nine symbols, all different.")
        require(passes < self.setup.passes, f"A round ends at {self.setup.passes} passes, so /timeout ends it.")
        claimed = tuple(each for each in self.claimed if all(symbols[n - 1] == self.symbols[n - 1] for n in each[0]))
        return replace(self, symbols=symbols, claimed=claimed, passes=passes, turn=changed.turn or self.turn), []

    def hints(self) -> list[str]:
        return [f"This round has {self.told_left()}."] if self.symbols else []

    def scene(self, view: View) -> Scene:
        marks: list[Mark] = [mark for n, symbol in enumerate(self.symbols, 1) for mark in tile(n, symbol)]
        marks = marks or [Label(cell, str(n), "muted") for n, cell in CELLS.items()]
        # The picture that tells how one round ended already holds the next one's symbols.
        title = f"Symbols of round {self.round}" if self.round else "The symbols come after the choice"
        board = Board(
            Grid(3, 3), tuple(marks), title=title, columns=(), rows=(), widths=SIDES, heights=SIDES, click="{text}"
        )
        haps = Pair.of(lambda seat: ", ".join(hap.numbers for hap, caller in self.claimed if caller is seat))
        panels = Pair.of(lambda seat: Panel(lines=(f"Haps: {haps[seat]}",) if haps[seat] else ()))
        notes = [f"Passes in a row: {self.passes} of {self.setup.passes}."] if self.passes else []
        if self.turns and self.setup.max_turns - self.turns <= 10:
            notes.append(f"Turns left in this round: {self.setup.max_turns - self.turns}.")
        label = f"Round {self.round}" + (f" of {self.setup.rounds}" if self.round <= self.setup.rounds else ", added")
        return Scene(label, (board,), panels=panels, notes=tuple(notes))


def tile(number: int, symbol: str) -> list[Token]:
    """The colour's initial is written on the shape, for those who cannot tell the colours apart."""
    cell, (shape, size) = CELLS[number], SHAPES[symbol[1]]
    return [
        Token(cell, BACKGROUNDS[symbol[2]], shape="square", size=1.72),
        Token(cell, "ink" if symbol[2] != "B" else "white", str(number), size=0.52, nudge=(-0.52, -0.52)),
        Token(cell, COLOURS[symbol[0]], "", shape, symbol[0], size=size, letter=f"{number} {symbol}", nudge=(0, 0.14)),
    ]


GAME = GyulHap
