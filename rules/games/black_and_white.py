"""Black and White: the higher tile wins the round, but only its colour is told."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.api import DMO, EC, AnyGame, Board, Cell, Event, Game, Grid, Illegal, Item, Joining, MoveShape, Numbers
from rules.api import Overruled, Pair, Panel, Prompt, Reach, Scene, Seat, Setup, Step, Tie, Token, View, WithSynonyms
from rules.api import joined, listed, opening, option, require


class BlackAndWhiteSetup(Setup):
    tiles: int = option(9, "How many tiles each player has, 3 to 20.", ge=3, le=20)
    tiebreaks: int = option(3, "How many times a level game is replayed.", ge=0, le=20)
    tie: Tie = option("host", "Who wins if it is still level: dmo, ec, or host to settle it yourself.")


@dataclass(frozen=True, kw_only=True)
class BlackAndWhite(Game[BlackAndWhiteSetup, int]):
    usual_seconds = 60
    has_points = True

    first: Seat = DMO
    played: Pair[tuple[int, ...]] = Pair((), ())
    level_games: tuple[Pair[tuple[int, ...]], ...] = ()
    tiles: Pair[tuple[int, ...]] | None = None
    """All of each player's tiles, played or not, if the host has changed them."""

    def begin(self) -> AnyGame:
        return opening(self, seconds=self.usual_seconds)

    def opened(self) -> Step:
        return replace(self, first=self.turn), []

    def awaited(self) -> dict[Seat, Prompt]:
        return {self.turn: Prompt("play a tile, in private", "4", self.usual_seconds, is_private=True)}

    def left(self, seat: Seat) -> list[int]:
        tiles = self.tiles[seat] if self.tiles else range(self.setup.tiles)
        return list((Counter(tiles) - Counter(self.played[seat])).elements())

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        tile = joined(Numbers(dict.fromkeys(self.left(seat)), after=("the", "my")), Joining("tile"))
        left = self.left(seat)
        ends = {"(?:my )?(?:highest|biggest)": str(max(left)), "(?:my )?(?:lowest|smallest)": str(min(left))}
        return WithSynonyms(tile, ends, lambda number: [_colour(number)])

    def miss(self, seat: Seat) -> Step:
        game, events = self.play(seat, self.left(seat)[0], None)
        return game, [Event(f"{seat} misses the turn, and plays their lowest tile.", "miss"), *events]

    def play(self, seat: Seat, move: int, took: int | None) -> Step:
        if move not in self.left(seat):
            raise Illegal(f"You have no {move}. Your tiles are {listed(self.left(seat))}.", "tiles")
        game = replace(self, played=self.played.set(seat, (*self.played[seat], move)), turn=seat.other)
        events = [Event(f"{seat} plays a {_colour(move)} tile.", "play")]
        events.append(Event(f"{seat}'s tile is {move}.", "play", to=seat.view, quiet=True))
        return (game, events) if len(game.played.dmo) != len(game.played.ec) else game._round_ended(events)

    def _round_ended(self, events: list[Event]) -> Step:
        winner = Pair.of(lambda seat: self.played[seat][-1]).leader()
        left = min(self.setup.tiles - len(self.played.dmo), len(self.left(DMO)), len(self.left(EC)))
        result = f"{winner} wins the round." if winner else "The tiles are equal."
        events.append(Event(result, "round", reveals="which tile is higher"))
        game = replace(self, points=self.points.add(winner, 1), turn=winner) if winner else self
        if left and abs(game.points.dmo - game.points.ec) <= left:
            return game, events
        games = (*self.level_games, self.played)
        if not game.points.leader() and len(games) <= self.setup.tiebreaks:
            fresh = replace(game, played=Pair((), ()), points=Pair(0, 0), level_games=games, tiles=None)
            events.append(Event("The game is level, and is replayed with fresh tiles.", "replay"))
            return replace(fresh, first=self.first.other, turn=self.first.other), events
        game = game.decided(game.points, "end", self.setup.tie)
        shown = [f"{seat} played {listed(each[seat])}." for each in games for seat in (DMO, EC)]
        return game, [*events, Event(" ".join(shown), "shown", quiet=True)] if game._is_over else events

    @property
    def _is_over(self) -> bool:
        return bool(self.outcome and self.outcome.winner)

    def hands(self, view: View) -> Pair[list[str] | None]:
        return Pair.of(lambda seat: list(map(str, self.left(seat))) if view.knows(seat) or self._is_over else None)

    def overrulable(self) -> Reach:
        return Reach(cards=[str(tile) for tile in range(self.setup.tiles)])

    def overruled(self, changed: Overruled) -> Step:
        tiles = Pair.of(lambda seat: tuple(sorted([*self.played[seat], *map(int, changed.cards()[seat])])))
        game, round_number = replace(self, tiles=tiles, turn=changed.turn or self.turn), min(map(len, self.played)) + 1
        require(min(map(len, tiles)) >= round_number, "Each player needs a tile for this round.")
        require(max(map(len, tiles)) <= 2 * self.setup.tiles, f"A player has at most {2 * self.setup.tiles} tiles.")
        require(
            len(self.played[game.turn]) < round_number, f"{game.turn} has played in this round. /undo takes it back."
        )
        return game, []

    def hints(self) -> list[str]:
        return [f"{seat} has {listed(self.left(seat))} left." for seat in self.waiting()]

    def scene(self, view: View) -> Scene:
        def tile(seat: Seat, number: int, at: int = 0, badge: str = "") -> Token:
            text = str(number) if view.knows(seat) or self._is_over else ""
            letter = _colour(number)[0].upper() + text + badge
            return Token(Cell(at, 0), "white" if number % 2 else "black", text, "square", badge=badge, letter=letter)

        # A level game is shown until the first tile of its replay.
        has_just_ended = bool(self.level_games) and not any(self.played)
        played = self.level_games[-1] if has_just_ended else self.played

        def row(seat: Seat) -> Board:
            won = [own > other for own, other in zip(played[seat], played[seat.other], strict=False)]
            tiles = (tile(seat, n, at, "★" if any(won[at : at + 1]) else "") for at, n in enumerate(played[seat]))
            rounds = tuple(str(at + 1) for at in range(self.setup.tiles))
            title = f"{seat}, in the level game" if has_just_ended else f"{seat}"
            return Board(Grid(len(rounds), 1), tuple(tiles), title=title, columns=rounds, rows=())

        by_colour = Pair.of(lambda seat: sorted(self.left(seat), key=lambda number: number % 2))
        panels = Pair.of(lambda seat: Panel(items=tuple(Item(tile(seat, number)) for number in by_colour[seat])))
        replay = f"Replay {len(self.level_games)}, round" if self.level_games else "Round"
        label = f"{replay} {min(map(len, self.played)) + 1} of {self.setup.tiles}"
        return Scene(label, (row(DMO), row(EC)), panels=panels, across=1)


def _colour(tile: int) -> str:
    return "white" if tile % 2 else "black"


GAME = BlackAndWhite
