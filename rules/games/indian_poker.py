"""Indian Poker: each player sees only the opponent's card, and bets that their own is higher."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple, Self

from pydantic import Field, field_validator

from rules.api import DMO, EC, AnyGame, Board, Cell, Event, Game, Grid, Illegal, Joining, Maybe, MoveShape, Numbers
from rules.api import OneOf, Overruled, Pair, Panel, Parts, Prompt, Reach, Scene, Seat, Setup, Step, Tie, Token, Typed
from rules.api import View, WithSynonyms, Words, counted, for_each, opening, option, require, verb, word

DECK = (*range(1, 11), *range(1, 11))
SHOWDOWNS_DRAWN = 2


class PokerSetup(Setup):
    chips: int = option(20, "Each player's chips at the start, up to 999.", ge=1, le=999)
    fold_penalty: int = option(10, "What it costs to fold a 10.", ge=0, le=999)
    max_hands: int = option(100, "After this many hands, more chips wins.", ge=1, le=500)
    deck: tuple[Annotated[int, Field(ge=1, le=10)], ...] | None = option(
        None,
        "The cards in order, the DMO's first in each hand. Without it, the seed shuffles.",
        secret=True,
        draws=True,
    )
    tie: Tie = option("host", "Who wins on level chips: dmo, ec, or host to settle it yourself.")

    @field_validator("deck")
    @classmethod
    def _can_be_dealt(cls, deck: tuple[int, ...] | None) -> tuple[int, ...] | None:
        if deck is not None and (len(deck) % 2 or len(deck) > 1000 or deck[::2] == deck[1::2]):
            raise ValueError("it holds an even number of cards, at most 1,000, and some hand in it must be unequal")
        return deck


SYNONYMS = {
    r"(?:i )?(?:see|call|match) (?:you|your|the|that|it)(?: \d+)?,? (?:and )?(?=rais)": "",
    r"rais(?:e|ing) (?:it )?to": "raise either",  # A raise is by a number of chips, so this is left unclear.
    r"rais(?:e|ing)(?: you| it| u)?|up (?:it )?by": "raise",
    r"im out|i give up|i concede|folding|too rich for me": "fold",
    r"(?:i )?(?:see|match) (?:you|that|it|your \d+)|match|calling|im in": "call",
    r"shove|jam": "all in",
}


class Bet(NamedTuple):
    word: str
    chips: int = 0

    def __str__(self) -> str:
        return f"raise {self.chips}" if self.word == "raise" else self.word


class Showdown(NamedTuple):
    """How a hand ended. After equal cards it has no winner."""

    cards: Pair[int]
    winner: Seat | None
    pot: int


@dataclass(frozen=True, kw_only=True)
class IndianPoker(Game[PokerSetup, Bet]):
    """`points` are the chips that each player holds."""

    usual_seconds = 60
    has_points = True
    scores_are = "Chips"

    hand: int = 0
    opener: Seat = DMO
    pot: int = 0
    owed: int = 0
    """What the player to move must match."""
    showdowns: tuple[Showdown, ...] = ()
    """The hands that the latest move ended: several, if a player had no chips to bet."""
    stacked: Mapping[int, Pair[int]] = field(default_factory=dict)
    """The cards of the hands that the host has ruled on."""

    def begin(self) -> AnyGame:
        return opening(replace(self, points=Pair(self.setup.chips, self.setup.chips)), seconds=self.usual_seconds)

    def opened(self) -> Step:
        return self._next_hand(self.turn, [])

    def cards(self, hand: int) -> Pair[int]:
        if hand in self.stacked:
            return self.stacked[hand]
        deck_number, at = divmod(2 * (hand - 1), len(self.setup.deck or DECK))
        return Pair(
            *(self.setup.deck or self.chance.shuffle(DECK, f"indian-poker/deck/{deck_number + 1}"))[at : at + 2]
        )

    def awaited(self) -> dict[Seat, Prompt]:
        text = f"call {self.owed}, raise or fold" if self.owed else "raise or fold"
        return {self.turn: Prompt(text, "raise 2", self.usual_seconds)}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        most, chips = self._largest_raise(seat), Joining("chips", "chip")
        call = verb("call").offering(["call"] if self.owed else [])
        raising = verb("raise", *(() if self.owed else ("bet",)))
        bets = OneOf(
            Parts(call, Maybe(Typed(word(str(self.owed)))), make=lambda *_: Bet("call"), in_order=True),
            Parts(verb("fold"), make=Bet),
            Parts(raising, Numbers(range(1, most + 1), after=("by",)), chips, make=Bet, in_order=True),
            Typed(Words({"all in": Bet("raise", most) if most else Bet("call")}, after=())),
        )
        # Against a bet, a number alone could be the raise or the whole stake.
        return WithSynonyms(bets, SYNONYMS | ({r"^\d+$|bet \d+": "raise either"} if self.owed else {}))

    def _largest_raise(self, seat: Seat) -> int:
        return max(0, min(self.points[seat] - self.owed, self.points[seat.other]))

    def miss(self, seat: Seat) -> Step:
        return replace(self, showdowns=())._folded(seat, Event(f"{seat} misses the turn, and folds.", "miss"))

    def play(self, seat: Seat, move: Bet, took: int | None) -> Step:
        if move.word == "fold":
            return replace(self, showdowns=())._folded(seat, Event(f"{seat} folds.", "fold"))
        if move.word == "call" and not self.owed:
            raise Illegal("A hand's first move may not be a call. Raise or fold.", "bet")
        most = self._largest_raise(seat)
        if move.word == "raise" and not 1 <= move.chips <= most:
            raise Illegal(
                f"A raise is 1 to {most} chips now." if most else "No raise is possible. Call or fold.", "bet"
            )
        game = replace(self, showdowns=())._staked(seat, min(self.owed + move.chips, max(0, self.points[seat])))
        if move.word == "call":
            return game._compared([Event(f"{seat} calls.", "bet")])
        told = Event(f"{seat} raises {move.chips}. The pot holds {game.pot}.", "bet")
        return replace(game, owed=move.chips, turn=seat.other), [told]

    def _staked(self, seat: Seat, chips: int) -> Self:
        return replace(self, points=self.points.add(seat, -chips), pot=self.pot + chips)

    def _shown(self) -> Event:
        cards = self.cards(self.hand)
        return Event(f"{DMO} had {cards.dmo}, and {EC} had {cards.ec}.", "shown", reveals="both cards")

    def _folded(self, seat: Seat, event: Event) -> Step:
        penalty = min(self.setup.fold_penalty, max(0, self.points[seat])) if self.cards(self.hand)[seat] == 10 else 0
        paid = [Event(f"{seat} folded a 10, and pays {penalty} more.", "fold")] if penalty else []
        return self._staked(seat, penalty)._won(seat.other, [event, self._shown(), *paid])

    def _compared(self, events: list[Event]) -> Step:
        if winner := self.cards(self.hand).leader():
            return self._won(winner, [*events, self._shown()])
        stays = Event(f"The pot of {self.pot} stays.", "equal")
        return self._with_showdown(None)._next_hand(self.opener, [*events, self._shown(), stays])

    def _with_showdown(self, winner: Seat | None) -> Self:
        return replace(self, showdowns=(*self.showdowns, Showdown(self.cards(self.hand), winner, self.pot)))

    def _won(self, winner: Seat, events: list[Event]) -> Step:
        events.append(Event(f"{winner} takes {counted(self.pot, 'chip')}.", "bet"))
        game = replace(self._with_showdown(winner), points=self.points.add(winner, self.pot), pot=0)
        return game._next_hand(winner, events)

    def _next_hand(self, opener: Seat, events: list[Event]) -> Step:
        broke = [seat for seat in (DMO, EC) if self.points[seat] <= 0]
        if len(broke) == 1 and not self.pot:
            return self.won_by(broke[0].other, f"{broke[0]} has no chips left", "end"), events
        if self.hand >= self.setup.max_hands:
            return self.decided(self.points, "hands", self.setup.tie), events
        game = replace(self, hand=self.hand + 1, opener=opener, turn=opener, owed=0)
        game = game if broke else game._staked(DMO, 1)._staked(EC, 1)
        is_fresh = self.hand and not 2 * self.hand % len(self.setup.deck or DECK) and not self.setup.deck
        antes = "Nobody antes." if broke else "Both ante 1."
        events.append(Event(f"Hand {game.hand}{', from a fresh deck' if is_fresh else ''}. {antes}", "deal"))
        if min(game.points) <= 0:
            return game._compared([*events, Event("A player has no chips to bet, so the cards are compared.", "deal")])
        for seat, card in zip((DMO, EC), game.cards(game.hand), strict=True):
            events.append(
                Event(
                    f"{seat}'s card is {card}.",
                    "deal",
                    to=seat.other.view,
                    quiet=True,
                    reveals="the cards that were dealt",
                )
            )
        return game, events

    def hands(self, view: View) -> Pair[list[str] | None]:
        cards, is_over = self.cards(self.hand) if self.hand else None, self._is_settled
        return Pair.of(lambda seat: [str(cards[seat])] if cards and (view.knows(seat.other) or is_over) else None)

    @property
    def _is_settled(self) -> bool:
        return bool(self.outcome and self.outcome.rule in ("end", "hands", "tie"))

    def counters(self, view: View) -> dict[str, int]:
        return {**for_each("chips", self.points), "pot": self.pot}

    def _hands_in_deck(self) -> range:
        """This hand, and those still to come from the same deck."""
        each = len(self.setup.deck or DECK) // 2
        return range(self.hand, -(-self.hand // each) * each + 1) if self.hand else range(0)

    def overrulable(self) -> Reach:
        deck = [str(card) for hand in self._hands_in_deck()[1:] for card in self.cards(hand)]
        return Reach(cards=[str(card) for card in range(1, 11)], more_piles={"deck": deck} if self.hand else {})

    def overruled(self, changed: Overruled) -> Step:
        chips, pot, hands = changed.counts("chips"), changed.counters["pot"], self._hands_in_deck()
        held, deck = changed.cards(), changed.piles.get("deck", ())
        if hands:
            swap = "/take one and /add another in the same line."
            require(len(held.dmo) == len(held.ec) == 1, f"Each player holds one card, so {swap}")
            require(len(deck) == 2 * len(hands[1:]), f"The deck holds two cards for each hand to come, so {swap}")
        require(changed.turn in (None, self.turn) or not self.owed, f"{self.turn} has a raise to answer.")
        require(pot or max(chips) > 0, "That would leave no chips in play.")
        cards = [int(card) for card in (*held.dmo, *held.ec, *deck)]
        stacked = {**self.stacked, **{hand: Pair(*cards[2 * at : 2 * at + 2]) for at, hand in enumerate(hands)}}
        game = replace(self, points=chips, pot=pot, stacked=stacked, turn=changed.turn or self.turn, showdowns=())
        broke = next((seat for seat in (DMO, EC) if chips[seat] <= 0 and not pot), None)
        return game.won_by(broke.other, f"{broke} has no chips left", "end") if broke else game, []

    def hints(self) -> list[str]:
        cards = self.cards(self.hand)
        return [f"{DMO} holds {cards.dmo}, and {EC} holds {cards.ec}."] if not self.outcome else []

    def scene(self, view: View) -> Scene:
        boards = [board for showdown in self.showdowns[-SHOWDOWNS_DRAWN:] for board in _showdown_boards(showdown)]
        if not self._is_settled:
            cards = Pair.of(lambda seat: (self.hands(view)[seat] or ["?"])[0] if self.hand else "")
            pot = _pot(f"Hand {self.hand}'s pot" if boards else "The pot", self.pot)
            boards += [_card(f"{DMO}'s card", DMO, cards.dmo), pot, _card(f"{EC}'s card", EC, cards.ec)]
        owing = Pair.of(lambda seat: Panel(f"{self.owed} to call" if self.owed and seat in self.waiting() else ""))
        return Scene(f"Hand {self.hand}", tuple(boards), panels=owing, across=3)


def _showdown_boards(showdown: Showdown) -> list[Board]:
    pot = _pot(f"{showdown.winner} takes" if showdown.winner else "The pot stays", showdown.pot)
    dmo, ec = (_card(f"{seat} had", seat, str(showdown.cards[seat])) for seat in (DMO, EC))
    return [dmo, pot, ec]


def _card(title: str, seat: Seat, face: str) -> Board:
    tokens = (Token(Cell(0, 0), seat, face, "square"),) if face else ()
    return Board(Grid(1, 1), tokens, title=title, columns=(), rows=(), click="")


def _pot(title: str, chips: int) -> Board:
    token = Token(Cell(0, 0), "gold", str(chips), size=1.1)
    return Board(Grid(1, 1), (token,), title=title, columns=(), rows=(), click="")


GAME = IndianPoker
