"""What the host's commands do to the pieces and the paint, and who is told what."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.events import Event, Illegal, refuse_any
from rules.games.freeform.layout import Layout, Spot
from rules.games.freeform.orders import BoardOrder, Handle, Order, Put, Repaint
from rules.games.freeform.table import Table, TablePiece
from rules.seats import View
from rules.wording import listed

Change = tuple[Table, list[Event]]
Standing = Sequence[tuple[Spot, TablePiece]]


def carried_out(order: BoardOrder, table: Table, layout: Layout) -> Change:
    refuse_any(_faults(order, table, layout), "lines")
    if isinstance(order, Put):
        return _put(table, order.spots, order.piece)
    if isinstance(order, Repaint):
        return _painted(table, order)
    if order.verb == "clear":
        return _cleared(table, order)
    if order.verb == "move":
        return _moved(table, _meant(table, order, order.spots[0]), *order.spots)
    chosen = [(spot, _meant(table, order, spot)) for spot in order.spots]
    return _revealed(table, chosen) if order.verb == "reveal" else _hidden(table, chosen, order.unseen)


def _faults(order: BoardOrder, table: Table, layout: Layout) -> Iterator[str]:
    named: set[Spot] = set()
    for spot in order.spots:
        if faults := layout.off_board(spot):
            yield from faults
        elif spot in named:
            yield f"{spot} is named twice."
        elif isinstance(order, Handle) and (order.verb in ("hide", "reveal") or (order.verb == "move" and not named)):
            try:
                _meant(table, order, spot)
            except Illegal as fault:
                yield fault.message
        named.add(spot)


def _meant(table: Table, order: Handle, spot: Spot) -> TablePiece:
    there = [piece for piece in table.on(spot) if order.whose in (None, piece.owner)]
    if not there:
        raise Illegal(f"There is no piece {f'of {order.whose} ' if order.whose else ''}on {spot}.", "lines")
    if order.verb == "reveal" and not (there := [piece for piece in there if piece.hidden or piece.unseen]):
        raise Illegal(f"The piece on {spot} is not hidden.", "lines")
    if len(there) > 1 and there[0].unseen:
        raise Illegal(f"Several unseen pieces are on {spot}. Put the owner's name before the cell.", "lines")
    return there[0]


def _put(table: Table, spots: Sequence[Spot], piece: TablePiece) -> Change:
    gone = [(spot, old) for spot in spots for old in _displaced(table, spot, piece)]
    after = _without(table, gone)
    for spot in spots:
        after = after.with_piece(spot, piece)
    if piece.unseen:
        text = f"Unseen on {listed(spots)}: {piece.looks or 'a piece'}."
        return after, [_secret(text, spots, piece), *clashes(after, spots)]
    events = [Event(f"The host puts {_known_as(piece)} on {listed(spots)}{_removing(gone, spots)}.", "put", spots)]
    if piece.hidden:
        events.append(_secret(f"Hidden on {listed(spots)}: {piece.looks or 'no label'}.", spots, piece))
    return after, events + _lost_unseen(gone)


def _moved(table: Table, piece: TablePiece, start: Spot, end: Spot) -> Change:
    gone = [(end, old) for old in _displaced(table, end, piece)]
    after = _without(table, [(start, piece), *gone]).with_piece(end, piece)
    if piece.unseen:
        text = f"Unseen, {piece.looks or 'the piece'} moves from {start} to {end}."
        return after, [_secret(text, (start, end), piece), *clashes(after, [end])]
    after = replace(after, captured=(*after.captured, *(old for _, old in gone if old.owner and not old.unseen)))
    text = f"The host moves {_known_as(piece)} from {start} to {end}{_removing(gone, [end])}."
    doubt = f"CHECK: an unseen piece was in the way. If it blocks the move: /undo, and then /reveal {end}"
    met = [Event(doubt, "unseen", to=View.HOST, quiet=True, is_aside=True)] * any(old.unseen for _, old in gone)
    return after, [Event(text, "move", (start, end)), *_lost_unseen(gone), *met]


def _cleared(table: Table, order: Handle) -> Change:
    gone = [(spot, piece) for spot in order.spots for piece in table.on(spot) if order.whose in (None, piece.owner)]
    # To name a cell that held only unseen pieces would give it away.
    silent = {spot for spot, _ in gone} - {spot for spot, piece in gone if not piece.unseen}
    spots = [spot for spot in order.spots if spot not in silent]
    told = [Event(f"The host clears {listed(spots)}{_removing(gone, spots)}.", "move", spots)] if spots else []
    return _without(table, gone), told + _lost_unseen(gone, is_aside=not silent)


def _revealed(table: Table, chosen: Standing) -> Change:
    shown = [(spot, replace(piece, hidden=False, unseen=False)) for spot, piece in chosen]
    gone = [(spot, old) for spot, piece in chosen for old in table.on(spot) if piece.unseen and not old.unseen]
    after, spots = _without(table, chosen), [spot for spot, _ in chosen]
    for spot, piece in shown:
        after = after.with_piece(spot, piece)
    text = f"The host reveals {_each(shown)}{_removing(gone, spots)}."
    return after, [Event(text, "hide", spots, reveals=f"what was hidden on {listed(spots)}")]


def _hidden(table: Table, chosen: Standing, unseen: bool) -> Change:
    after = _without(table, chosen)
    for spot, piece in chosen:
        after = after.with_piece(spot, replace(piece, hidden=not unseen, unseen=unseen or piece.unseen))
    spots = [spot for spot, piece in chosen if not piece.unseen]
    if not spots:
        raise Illegal("That piece is unseen already.", "lines")
    text = f"The host takes {listed(spots)} out of sight." if unseen else f"The host hides {listed(spots)}."
    return after, [Event(text, "hide", spots)]


def _painted(table: Table, order: Repaint) -> Change:
    colour, words = order.paint
    paint = {
        spot: each for spot, each in {**table.paint, **dict.fromkeys(order.spots, order.paint)}.items() if any(each)
    }
    how = " ".join(filter(None, (colour, words and f"with “{words}”")))
    text = f"The host paints {listed(order.spots)} {how}." if how else f"The host wipes {listed(order.spots)} clean."
    return replace(table, paint=paint), [Event(text, "paint", order.spots)]


def clashes(table: Table, spots: Iterable[Spot]) -> list[Event]:
    """The table does not settle a meeting with an unseen piece, since that would tell a player of it."""
    shared = [(spot, piece) for spot in spots if len(there := table.on(spot)) > 1 for piece in there]
    names = (
        f"{_whose(piece)} {'unseen ' if piece.unseen else ''}{piece.looks or 'piece'} on {at}" for at, piece in shared
    )
    return (
        [Event(f"For you to settle: {listed(names)}.", "unseen", to=View.HOST, quiet=True, is_aside=True)]
        if shared
        else []
    )


def hidden_from_the_start(orders: Sequence[Order]) -> list[Order]:
    """A piece that one line both puts and hides is put hidden, since the line's post would otherwise name it."""
    origins: dict[Spot, tuple[int, Spot]] = {}
    veiled = set()
    for index, order in enumerate(orders):
        match order:
            case Put(spots):
                origins |= {spot: (index, spot) for spot in spots}
            case Handle("move", (start, end)):
                origins.pop(end, None)
                origins |= {end: origins.pop(start)} if start in origins else {}
            case Handle("hide", spots):
                veiled |= {origins[spot] for spot in spots if spot in origins}
                if order.unseen and any(spot in origins for spot in spots):
                    raise Illegal("The room would be told where it was put. End the /put with unseen.", "unseen")
            case Handle(_, spots):
                origins = {spot: origin for spot, origin in origins.items() if spot not in spots}
    rewritten: list[Order] = []
    for index, order in enumerate(orders):
        if isinstance(order, Put) and (secret := tuple(spot for spot in order.spots if (index, spot) in veiled)):
            rewritten.append(Put(secret, replace(order.piece, hidden=not order.piece.unseen)))
            if rest := tuple(spot for spot in order.spots if spot not in secret):
                rewritten.append(replace(order, spots=rest))
        else:
            rewritten.append(order)
    return rewritten


def _displaced(table: Table, spot: Spot, arrival: TablePiece) -> list[TablePiece]:
    """An unseen piece takes the place only of its keeper's own, so that nobody else sees anything change."""
    return [old for old in table.on(spot) if not arrival.unseen or old.layer is arrival.layer]


def _secret(text: str, spots: Sequence[Spot], piece: TablePiece) -> Event:
    # If the host named the wrong owner, the notice of the undo must not repeat this.
    rule, secret = ("unseen", "an unseen piece") if piece.unseen else ("hide", "a hidden label")
    return Event(text, rule, spots, piece.keeper, quiet=True, reveals=secret)


def _lost_unseen(gone: Standing, is_aside: bool = True) -> list[Event]:
    return [
        replace(
            _secret(f"Removed from {spot}: {_whose(piece)} unseen {piece.looks or 'piece'}.", [spot], piece),
            is_aside=is_aside,
        )
        for spot, piece in gone
        if piece.unseen
    ]


def _whose(piece: TablePiece) -> str:
    return f"{piece.owner}'s" if piece.owner else "a neutral"


def _known_as(piece: TablePiece) -> str:
    """What everyone may call it."""
    return f"{_whose(piece)} {'hidden piece' if piece.hidden else piece.looks or 'piece'}"


def _each(standing: Standing) -> str:
    alike: dict[str, list[Spot]] = {}
    for spot, piece in standing:
        alike.setdefault(_known_as(piece), []).append(spot)
    return listed(f"{name} on {', '.join(map(str, where))}" for name, where in alike.items())


def _removing(gone: Standing, spots: Sequence[Spot]) -> str:
    seen = [(spot, piece) for spot, piece in gone if not piece.unseen]
    if len(spots) == len(seen) == 1:
        return f", which removes {_known_as(seen[0][1])}"
    return f", which removes {_each(seen)}" if seen else ""


def _without(table: Table, gone: Standing) -> Table:
    keys = {(spot, piece.layer) for spot, piece in gone}
    return replace(table, pieces={key: piece for key, piece in table.pieces.items() if key not in keys})
