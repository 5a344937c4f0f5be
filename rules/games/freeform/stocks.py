"""What the host's commands do to counters and piles, and who is told what."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from rules.chance import Chance
from rules.events import Event, Illegal
from rules.games.freeform.layout import TIME, Layout, Place
from rules.games.freeform.orders import Count, Give, Order, PileCommand, StockOrder, Transfer
from rules.games.freeform.table import Table, TableCard
from rules.seats import View
from rules.wording import counted, figure, listed, signed

MOST_CARDS = 500
LARGEST_COUNT = 10**12

Change = tuple[Table, list[Event]]


@dataclass(frozen=True)
class Clerk:
    layout: Layout
    chance: Chance
    in_doubt: Collection[Place] = ()
    """The places that a held or sealed submission has changed, so that no total of theirs is announced."""

    def first_table(self) -> Table:
        table = Table()
        for place in (*self.layout.places(False), *self.layout.places(True)):
            table = self._as_at_first(table, place)
        return table

    def carried_out(self, order: StockOrder, table: Table) -> Change:
        match order:
            case Count(verb, place, amount):
                after = table.with_count(place, amount) if verb == "set" else table.added(place, amount)
                if abs(after.counters[place]) > LARGEST_COUNT:
                    raise Illegal(f"A counter holds at most {LARGEST_COUNT:,}.", "counters")
                change = signed(amount) if verb == "add" else self._total(after, place)
                return after, [self._to_keeper(place, f"{_opening(place)}: {change}.")]
            case Transfer("pay"):
                return self._paid(order, table)
            case Transfer():
                return self._dealt(order, table)
            case Give(place, names):
                cards = [TableCard(name) for name in names]
                after = self._joined(table, place, cards)
                return after, self._told(cards, [place], f"The host adds {{}} to {_literal(place)}.")
        return self._tended(order, table)

    def _paid(self, order: Transfer, table: Table) -> Change:
        source, target, held = order.source, order.target, table.counters[order.source]
        amount = max(0, held) if order.what is None else order.what
        assert not isinstance(amount, str)
        if amount > held and amount:
            raise Illegal(f"{_opening(source)}: there is only {figure(held)}, not {figure(amount)}.", "counters")
        after = table.added(source, -amount)
        after = after.added(target, amount) if target else after
        keepers = [self.layout.keeper(place) for place in (source, target) if place]
        text = f"{figure(amount)} from {source}{f' to {target}' if target else ' is spent'}."
        audiences = [View.PUBLIC] if View.PUBLIC in keepers else _audiences(keepers)
        return after, [Event(text, "counters", to=view, quiet=view is not View.PUBLIC) for view in audiences]

    def totals(self, orders: Sequence[Order], table: Table) -> list[Event]:
        """What the counters that a line has added to, or paid from, now hold."""
        paid = (p for each in orders if isinstance(each, Transfer) for p in (each.source, each.target))
        changed = {*paid, *(each.place for each in orders if isinstance(each, Count) and each.verb == "add")}
        told: dict[View, list[str]] = {}
        for place in (place for place in table.counters if place in changed and place not in self.in_doubt):
            told.setdefault(self.layout.keeper(place), []).append(f"{place} at {self._total(table, place)}")
        return [Event(f"That leaves {listed(parts)}.", "counters", to=view, quiet=True) for view, parts in told.items()]

    def _dealt(self, order: Transfer, table: Table) -> Change:
        source, target, pile = order.source, order.target, table.piles[order.source]
        if isinstance(order.what, str):
            at = _index_of(order.what, pile, source)
            cards, left = pile[at : at + 1], pile[:at] + pile[at + 1 :]
            if not cards[0].is_shown:
                # Where the others lay would tell the room which card went.
                left = tuple(sorted(left, key=lambda card: not card.is_shown))
        else:
            count = len(pile) if order.what is None else int(order.what)
            if count > len(pile):
                raise Illegal(f"{_opening(source)}: there {_are(len(pile))}, not {count}.", "piles")
            cards, left = pile[:count], pile[count:]
        after = table.with_cards(source, left)
        after = self._joined(after, target, cards) if target else after
        verb = "moves" if target and order.verb == "take" else f"{order.verb}s"
        way = f"from {_literal(source)}{f' to {_literal(target)}' if target else ''}"
        return after, self._told(cards, [source, *filter(None, [target])], f"The host {verb} {{}} {way}.")

    def _tended(self, order: PileCommand, table: Table) -> Change:
        place, is_pile = order.place, self.layout.stocks[order.place.name].is_pile
        if order.verb == "reset":
            after = self._as_at_first(table, place)
            if is_pile:
                return after, [Event(f"The host resets {place}.", "piles", quiet=True)]
            return after, [self._to_keeper(place, f"{_opening(place)}: {self._total(after, place)}.")]
        if order.verb == "mix":
            return self._shuffled(table, place), [Event(f"The host shuffles {place}.", "piles")]
        if order.verb == "reveal" and not is_pile:
            text = f"The host reveals {place}: {self._total(table, place)}."
            return table, [Event(text, "counters", reveals=str(place))]
        cards = tuple(TableCard(card.name, order.verb == "reveal") for card in table.piles[place])
        if order.verb == "hide":
            return table.with_cards(place, cards), [Event(f"The host turns {place} face down.", "piles")]
        text = f"The host reveals {place}: {_names(cards) or 'no cards'}."
        return table.with_cards(place, cards), [Event(text, "piles", reveals=str(place))]

    def _as_at_first(self, table: Table, place: Place) -> Table:
        stock = self.layout.stocks[place.name]
        if not stock.is_pile:
            return table.with_count(place, stock.start)
        table = table.with_cards(place, tuple(map(TableCard, stock.cards)))
        return self._shuffled(table, place) if stock.is_shuffled else table

    def _shuffled(self, table: Table, place: Place) -> Table:
        """Sorted first, so that no order of the host's lines can steer it."""
        number, owner = table.shuffles.get(place, 0) + 1, place.owner.value if place.owner else "shared"
        names = sorted(card.name for card in table.piles[place])
        cards = self.chance.shuffle(map(TableCard, names), f"freeform/pile/{place.name}/{owner}/{number}")
        return replace(table.with_cards(place, tuple(cards)), shuffles={**table.shuffles, place: number})

    def _joined(self, table: Table, place: Place, cards: Iterable[TableCard]) -> Table:
        pile = (*table.piles[place], *(TableCard(card.name) for card in cards))
        if len(pile) > MOST_CARDS:
            raise Illegal(f"A pile holds at most {MOST_CARDS} cards.", "piles")
        return table.with_cards(place, pile)

    def _told(self, cards: Sequence[TableCard], places: Sequence[Place], sentence: str) -> list[Event]:
        """A card is named only to those who may see it before or after."""
        keepers = [self.layout.keeper(place) for place in places]
        is_news = keepers[0] is not View.PUBLIC and not all(card.is_shown for card in cards)
        secret, named = "a card" if is_news else "", sentence.format(_names(cards) or "no cards")
        if View.PUBLIC in keepers or not is_news:
            return [Event(named, "piles", reveals=secret)]
        return [
            Event(sentence.format(counted(len(cards), "card")), "piles"),
            *(Event(named, "piles", to=audience, quiet=True, reveals=secret) for audience in _audiences(keepers)),
        ]

    def _to_keeper(self, place: Place, text: str) -> Event:
        keeper = self.layout.keeper(place)
        return Event(text, "counters", to=keeper, quiet=keeper is not View.PUBLIC)

    @staticmethod
    def _total(table: Table, place: Place) -> str:
        return shown_count(place, table.counters[place])


def shown_count(place: Place, count: float) -> str:
    return "{}:{:02}".format(*divmod(int(count), 60)) if place.name == TIME and count >= 0 else figure(count)


def _audiences(keepers: Iterable[View]) -> list[View]:
    """The host hears whatever a player does, so needs no telling of their own."""
    found = list(dict.fromkeys(keepers))
    return found if len(found) == 1 else [view for view in found if view is not View.HOST]


def _index_of(name: str, pile: Sequence[TableCard], place: Place) -> int:
    names = [card.name.casefold() for card in pile]
    fitting = {each for each in names if each == name.casefold()}
    fitting = fitting or {each for each in names if each.startswith(name.casefold()) and not name.isdigit()}
    if len(fitting) != 1:
        raise Illegal(f"“{name}” is {'more than one card' if fitting else 'not'} in {place}.", "piles")
    return names.index(fitting.pop())


def _names(cards: Iterable[TableCard]) -> str:
    return listed(f"“{card.name}”" for card in cards)


def _are(count: int) -> str:
    return f"{'is' if count == 1 else 'are'} only {counted(count, 'card')}"


def _opening(place: Place) -> str:
    return f"T{str(place)[1:]}" if place.owner is None else str(place)


def _literal(place: Place) -> str:
    return str(place).replace("{", "{{").replace("}", "}}")
