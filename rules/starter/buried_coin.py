"""Bury a coin, then dig for your opponent's."""

from dataclasses import dataclass, replace

from rules.api import DMO, EC, Board, Cell, Cells, Event, Fill, Game, Grid, Illegal, Joining, MoveShape, Pair, Prompt
from rules.api import Scene, Seat, Setup, Step, Token, View, joined, option, refuse_any


class CoinSetup(Setup):
    size: int = option(4, "The side of each field, 2 to 8.", ge=2, le=8)


@dataclass(frozen=True, kw_only=True)
class BuriedCoin(Game[CoinSetup, Cell]):
    page = """
        # Buried Coin
        Bury a coin, then dig for your opponent's.
        ## Rules
        - [bury] Each player secretly buries a coin in their own field, which is {size} by {size}.
        - [dig] Players alternately dig one new cell of the other's field. Whoever finds the coin wins.
        - [dig] Ruling: The DMO digs first.
        ## Notation
            b2    bury your coin there, or dig there; also `bury b2` and `dig b2`
    """

    usual_seconds = 30

    coins: Pair[Cell | None] = Pair(None, None)
    holes: Pair[tuple[Cell, ...]] = Pair((), ())

    @property
    def field(self) -> Grid:
        return Grid(self.setup.size, self.setup.size)

    def awaited(self) -> dict[Seat, Prompt]:
        bury = Prompt("bury a coin, in private", "b2", 60, is_private=True)
        return {seat: bury for seat in (DMO, EC) if not self.coins[seat]} or {self.turn: Prompt("dig", "b2", 30)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        undug = [cell for cell in self.field if cell not in self.holes[seat.other]]
        return joined(Cells(undug), Joining("dig" if all(self.coins) else "bury", is_verb=True))

    def play(self, seat: Seat, move: Cell, took: int | None) -> Step:
        refuse_any(self.field.off_board([move]), "dig" if all(self.coins) else "bury")
        if not all(self.coins):
            told = Event(f"{seat} picks {move}.", "bury", to=seat.view), Event(f"{seat} has buried a coin.", "bury")
            return replace(self, coins=self.coins.set(seat, move)), told
        if move in self.holes[seat.other]:
            raise Illegal(f"{move} has already been dug.", "dig")
        game = replace(self, holes=self.holes.set(seat.other, (*self.holes[seat.other], move)), turn=seat.other)
        if move == self.coins[seat.other]:
            game = game.won_by(seat, f"the coin was at {move}", "dig")
        return game, [Event(f"{seat} digs {move}.", "dig", [move], reveals="what that cell held")]

    def scene(self, view: View) -> Scene:
        boards = []
        for seat in (DMO, EC):
            coin, holes = self.coins[seat], self.holes[seat]
            seen = [Token(coin, "gold", "$")] if coin and (view.knows(seat) or self.outcome) else []
            last = holes[-1:] if seat is self.turn else ()
            boards.append(Board(self.field, (Fill(holes, "ink", "hatch"), *seen), lit=last, title=f"{seat}'s field"))
        return Scene(f"Dig {sum(map(len, self.holes)) + 1}" if all(self.coins) else "Burying", tuple(boards))


GAME = BuriedCoin
