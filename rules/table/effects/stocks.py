"""What the host's commands do to counters and piles, and who is told what."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from rules.chance import Chance
from rules.events import Event, Illegal
from rules.seats import View
from rules.table.commands import AddCards, CounterCommand, PileCommand, StockCommand, TableCommand, Transfer
from rules.table.layout import MOST_CARDS, Layout, Place
from rules.table.state import Table, TableCard
from rules.wording import counted, figure, listed, signed

LARGEST_COUNT = 10**12

Change = tuple[Table, list[Event]]


def starting_table(layout: Layout, chance: Chance) -> Table:
    """A table with empty boards, and every counter and pile as the layout has it."""
    table = Table(layout)
    for place in layout.stocks:
        table = _reset(table, place, chance)
    return table


def carry_out(command: StockCommand, table: Table, chance: Chance) -> Change:
    match command:
        case CounterCommand():
            return _change_counter(command, table)
        case Transfer("pay"):
            return _pay(command, table)
        case Transfer():
            return _move_cards(command, table)
        case AddCards(place, names):
            cards = [TableCard(name) for name in names]
            return _add_cards(table, place, cards), _card_events(table, cards, [place], "adds", f"to {place}")
    return _change_whole_pile(command, table, chance)


def totals(commands: Sequence[TableCommand], table: Table, untold: Collection[Place]) -> list[Event]:
    """What the counters that a line has added to, or paid from, now hold."""
    paid = (place for each in commands if isinstance(each, Transfer) for place in (each.source, each.target))
    changed = {*paid, *(each.place for each in commands if isinstance(each, CounterCommand) and each.verb == "add")}
    told: dict[View, list[str]] = {}
    for place in (place for place in table.counters if place in changed and place not in untold):
        told.setdefault(table.layout.audience(place), []).append(f"{place} at {table.written(place)}")
    return [Event(f"That leaves {listed(parts)}.", "counters", to=view, quiet=True) for view, parts in told.items()]


def _change_counter(command: CounterCommand, table: Table) -> Change:
    place, value = command.place, command.value
    if isinstance(value, str):
        return table.with_count(place, value), [_counter_event(table, place, f"“{value}”")]
    after = table.with_count(place, value) if command.verb == "set" else table.added(place, value)
    if abs(after.number(place)) > LARGEST_COUNT:
        raise Illegal(f"A counter holds at most {LARGEST_COUNT:,}.", "counters")
    return after, [_counter_event(table, place, signed(value) if command.verb == "add" else after.written(place))]


def _pay(command: Transfer, table: Table) -> Change:
    source, target, held = command.source, command.target, table.number(command.source)
    amount = max(0, held) if command.what is None else command.what
    assert not isinstance(amount, str)
    if amount > held and amount:
        raise Illegal(f"{_capitalised(source)}: there is only {figure(held)}, not {figure(amount)}.", "counters")
    after = table.added(source, -amount)
    after = after.added(target, amount) if target else after
    audiences = [table.layout.audience(place) for place in (source, target) if place]
    text = f"{figure(amount)} from {source}{f' to {target}' if target else ' is spent'}."
    told = [View.PUBLIC] if View.PUBLIC in audiences else _distinct(audiences)
    return after, [Event(text, "counters", to=view, quiet=view is not View.PUBLIC) for view in told]


def _move_cards(command: Transfer, table: Table) -> Change:
    source, target, pile = command.source, command.target, table.piles[command.source]
    if isinstance(command.what, str):
        at = _index_of(command.what, pile, source)
        cards, left = pile[at : at + 1], pile[:at] + pile[at + 1 :]
        if not cards[0].is_face_up:
            # The gap between the face-up cards would tell the room which card went.
            left = tuple(sorted(left, key=lambda card: not card.is_face_up))
    else:
        count = len(pile) if command.what is None else int(command.what)
        if count > len(pile):
            there = f"there {'is' if len(pile) == 1 else 'are'} only {counted(len(pile), 'card')}"
            raise Illegal(f"{_capitalised(source)}: {there}, not {count}.", "piles")
        cards, left = pile[:count], pile[count:]
    after = table.with_cards(source, left)
    after = _add_cards(after, target, cards) if target else after
    verb = "moves" if target and command.verb == "take" else f"{command.verb}s"
    way = f"from {source} to {target}" if target else f"from {source}"
    return after, _card_events(table, cards, [source, target] if target else [source], verb, way)


def _change_whole_pile(command: PileCommand, table: Table, chance: Chance) -> Change:
    place, is_pile = command.place, table.layout.stocks[command.place].is_pile
    if command.verb == "reset":
        after = _reset(table, place, chance)
        if is_pile:
            return after, [Event(f"The host resets {place}.", "piles", quiet=True)]
        return after, [_counter_event(table, place, after.written(place))]
    if command.verb == "mix":
        return _shuffle(table, place, chance), [Event(f"The host shuffles {place}.", "piles")]
    if command.verb == "reveal" and not is_pile:
        return table, [Event(f"The host reveals {place}: {table.written(place)}.", "counters", reveals=str(place))]
    cards = tuple(TableCard(card.name, command.verb == "reveal") for card in table.piles[place])
    if command.verb == "hide":
        return table.with_cards(place, cards), [Event(f"The host turns {place} face down.", "piles")]
    text = f"The host reveals {place}: {_names(cards)}."
    return table.with_cards(place, cards), [Event(text, "piles", reveals=str(place))]


def _reset(table: Table, place: Place, chance: Chance) -> Table:
    stock = table.layout.stocks[place]
    if not stock.is_pile:
        return table.with_count(place, stock.start)
    table = table.with_cards(place, tuple(map(TableCard, stock.cards)))
    return _shuffle(table, place, chance) if stock.is_shuffled else table


def _shuffle(table: Table, place: Place, chance: Chance) -> Table:
    """Shuffle a pile. It is sorted first, so that the order of the host's lines cannot steer the result."""
    table, [label] = table.after_draws(f"pile/{place.name}/{place.owner.value if place.owner else 'shared'}")
    names = sorted(card.name for card in table.piles[place])
    return table.with_cards(place, tuple(chance.shuffle(map(TableCard, names), label)))


def _add_cards(table: Table, place: Place, cards: Iterable[TableCard]) -> Table:
    pile = (*table.piles[place], *(TableCard(card.name) for card in cards))
    if len(pile) > MOST_CARDS:
        raise Illegal(f"A pile holds at most {MOST_CARDS} cards.", "piles")
    return table.with_cards(place, pile)


def _card_events(table: Table, cards: Sequence[TableCard], places: Sequence[Place], verb: str, way: str) -> list[Event]:
    """Tell of cards that move. They are named only to those who may see them before or after."""
    audiences = [table.layout.audience(place) for place in places]
    was_secret = audiences[0] is not View.PUBLIC and not all(card.is_face_up for card in cards)
    secret, named = "a card" if was_secret else "", f"The host {verb} {_names(cards)} {way}."
    if View.PUBLIC in audiences or not was_secret:
        return [Event(named, "piles", reveals=secret)]
    return [
        Event(f"The host {verb} {counted(len(cards), 'card')} {way}.", "piles"),
        *(Event(named, "piles", to=audience, quiet=True, reveals=secret) for audience in _distinct(audiences)),
    ]


def _counter_event(table: Table, place: Place, change: str) -> Event:
    audience = table.layout.audience(place)
    return Event(f"{_capitalised(place)}: {change}.", "counters", to=audience, quiet=audience is not View.PUBLIC)


def _distinct(audiences: Iterable[View]) -> list[View]:
    """Each audience once. The host hears what a player is told, so is left out if a player is among them."""
    found = list(dict.fromkeys(audiences))
    return found if len(found) == 1 else [view for view in found if view is not View.HOST]


def _index_of(name: str, pile: Sequence[TableCard], place: Place) -> int:
    names = [card.name.casefold() for card in pile]
    fitting = {each for each in names if each == name.casefold()}
    fitting = fitting or {each for each in names if each.startswith(name.casefold()) and not name.isdigit()}
    if len(fitting) != 1:
        raise Illegal(f"“{name}” is {'more than one card' if fitting else 'not'} in {place}.", "piles")
    return names.index(fitting.pop())


def _names(cards: Iterable[TableCard]) -> str:
    return listed(f"“{card.name}”" for card in cards) or "no cards"


def _capitalised(place: Place) -> str:
    return str(place) if place.owner else f"The {place.name}"
