"""Black and White II: the higher bid wins the round, and both bids are spent."""

from dataclasses import dataclass, replace

from rules.api import DMO, EC, AnyGame, Board, Cell, Event, Game, Grid, Illegal, Item, Joining, MoveShape, Numbers
from rules.api import OneOf, Overruled, Pair, Panel, Prompt, Reach, Scene, Seat, Setup, Step, Tie, Token, Typed, View
from rules.api import WithSynonyms, Words, joined, listed, opening, option, require

BAND = 20


SYNONYMS = {
    "(?:ok|hi|hey|hello|gl|gg|luck|thanks|ty|bye|morning|you|thats) all(?! in)": "",
    "all (?:good|ok|right|set|done|the best)": "",
    "everything(?! but| except)|the rest": "all",
    "nothing": "0",
}


class BiddingSetup(Setup):
    points: int = option(99, "The points that each player has to bid with, up to 999.", ge=1, le=999)
    rounds: int = option(9, "How many rounds there are, up to 20.", ge=1, le=20)
    tiebreaks: int = option(3, "How many times a level game is replayed.", ge=0, le=20)
    tie: Tie = option("host", "Who wins if it is still level: dmo, ec, or host to settle it yourself.")


@dataclass(frozen=True, kw_only=True)
class BlackAndWhiteTwo(Game[BiddingSetup, int]):
    usual_seconds = 60
    has_points = True
    scores_are = "Rounds won"

    first: Seat = DMO
    bids: Pair[tuple[int, ...]] = Pair((), ())
    level_games: tuple[Pair[tuple[int, ...]], ...] = ()
    given: Pair[int] = Pair(0, 0)
    """The points to bid with that the host has added."""

    def left(self, seat: Seat) -> int:
        return self.setup.points + self.given[seat] - sum(self.bids[seat])

    def band(self, seat: Seat) -> str:
        lowest = self.left(seat) // BAND * BAND
        return f"{lowest} to {lowest + BAND - 1}"

    def begin(self) -> AnyGame:
        return opening(self, seconds=self.usual_seconds)

    def opened(self) -> Step:
        return replace(self, first=self.turn), []

    def awaited(self) -> dict[Seat, Prompt]:
        return {self.turn: Prompt("bid, in private", "12", self.usual_seconds, is_private=True)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        left = self.left(seat)
        bid = OneOf(Numbers(range(left + 1)), Typed(Words({"all": left, "all in": left})))
        synonyms = SYNONYMS | {r"(?:all|everything) (?:but|except) (\d+)": lambda kept: str(left - int(kept[1]))}
        return WithSynonyms(joined(bid, Joining("bid", "bet", is_verb=True)), synonyms)

    def miss(self, seat: Seat) -> Step:
        game, events = self.play(seat, 0, None)
        return game, [Event(f"{seat} misses the turn, and bids nothing.", "miss"), *events]

    def play(self, seat: Seat, move: int, took: int | None) -> Step:
        if move > self.left(seat):
            raise Illegal(f"You have only {self.left(seat)} left.", "bid")
        game = replace(self, bids=self.bids.set(seat, (*self.bids[seat], move)), turn=seat.other)
        events = [Event(f"{seat} bids {_colour(move)}, and has {game.band(seat)} left.", "told")]
        events.append(Event(f"{seat} bid {move}, and has {game.left(seat)} left.", "bid", to=seat.view, quiet=True))
        return (game, events) if len(game.bids.dmo) != len(game.bids.ec) else game._round_ended(events)

    def _round_ended(self, events: list[Event]) -> Step:
        winner = Pair.of(lambda seat: self.bids[seat][-1]).leader()
        result = f"{winner} wins the round." if winner else "The bids are equal."
        events.append(Event(result, "round", reveals="which bid is higher"))
        game = replace(self, points=self.points.add(winner, 1), turn=winner) if winner else self
        if len(self.bids.dmo) < self.setup.rounds and 2 * max(game.points) <= self.setup.rounds:
            return game, events
        games = (*self.level_games, self.bids)
        if not game.points.leader() and len(games) <= self.setup.tiebreaks:
            fresh = replace(game, bids=Pair((), ()), points=Pair(0, 0), level_games=games, given=Pair(0, 0))
            events.append(Event("The game is level, and is replayed with fresh points.", "replay"))
            return replace(fresh, first=self.first.other, turn=self.first.other), events
        game = game.decided(game.points, "end", self.setup.tie)
        shown = [f"{seat} bid {listed(each[seat])}." for each in games for seat in (DMO, EC)]
        return game, [*events, Event(" ".join(shown), "shown", quiet=True)] if game._shows(DMO, View.PUBLIC) else events

    def _shows(self, seat: Seat, view: View) -> bool:
        return view.knows(seat) or bool(self.outcome and self.outcome.winner)

    def counters(self, view: View) -> dict[str, int | None]:
        return {f"{seat} points": self.left(seat) if self._shows(seat, view) else None for seat in (DMO, EC)}

    def overrulable(self) -> Reach:
        return Reach()

    def overruled(self, changed: Overruled) -> Step:
        given = Pair.of(lambda seat: self.given[seat] + changed.counts("points")[seat] - self.left(seat))
        turn = changed.turn or self.turn
        require(len(self.bids[turn]) == min(map(len, self.bids)), f"{turn} has bid in this round. /undo takes it back.")
        return replace(self, given=given, turn=turn), []

    def hints(self) -> list[str]:
        return [f"{DMO} has {self.left(DMO)} left, and {EC} has {self.left(EC)}."]

    def scene(self, view: View) -> Scene:
        # A level game is shown until the first bid of its replay.
        has_just_ended = bool(self.level_games) and not any(self.bids)
        bids = self.level_games[-1] if has_just_ended else self.bids

        def token(seat: Seat, at: int, bid: int) -> Token:
            text = str(bid) if self._shows(seat, view) else ""
            badge = "★" if any(bid > other for other in bids[seat.other][at : at + 1]) else ""
            letter = _colour(bid)[0].upper() + text + badge
            return Token(Cell(at, 0), "white" if bid > 9 else "black", text, "square", badge=badge, letter=letter)

        def row(seat: Seat) -> Board:
            rounds = tuple(str(at + 1) for at in range(self.setup.rounds))
            tokens = tuple(token(seat, at, bid) for at, bid in enumerate(bids[seat]))
            title = f"{seat}, in the level game" if has_just_ended else f"{seat}"
            return Board(Grid(len(rounds), 1), tokens, title=title, columns=rounds, rows=())

        def panel(seat: Seat) -> Panel:
            lamps = range(min(8, self.left(seat) // BAND + 1))
            left = self.left(seat) if self._shows(seat, view) else self.band(seat)
            return Panel(f"{left} left", tuple(Item(Token(Cell(0, 0), "gold", letter="*", size=0.7)) for _ in lamps))

        replay = f"Replay {len(self.level_games)}, round" if self.level_games else "Round"
        label = f"{replay} {min(map(len, self.bids)) + 1} of {self.setup.rounds}"
        return Scene(label, (row(DMO), row(EC)), panels=Pair.of(panel), across=1)


def _colour(bid: int) -> str:
    return "white" if bid > 9 else "black"


GAME = BlackAndWhiteTwo
