"""What the host's commands do to the pieces and the paint, and who is told what."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.events import Event, Illegal, refuse_any
from rules.seats import Seat, View
from rules.table.commands import BoardCommand, PieceCommand, Put, Repaint, TableCommand
from rules.table.layout import Spot
from rules.table.state import LastMove, Table, TablePiece
from rules.wording import listed

Change = tuple[Table, list[Event]]
PlacedPieces = Sequence[tuple[Spot, TablePiece]]


def carry_out(command: BoardCommand, table: Table) -> Change:
    refuse_any(_faults(command, table), "lines")
    audience, *others = {table.layout.boards[spot.board].seen_by for spot in command.spots}
    if others:
        raise Illegal("Those boards are not seen by the same people, so give each a command of its own.", "lines")
    after, events = _carry_out(command, table)
    if audience is not View.PUBLIC:
        # Lost pieces are listed for everybody, so one that was lost on a private board is not.
        after, events = replace(after, captured=table.captured), [_kept_to(audience, event) for event in events]
    return _with_last_move(after, command, events[0].to), events


def _with_last_move(table: Table, command: BoardCommand, audience: View) -> Table:
    """A command ends the earlier arrows, but only those whose every viewer is told of it."""
    kept = [move for move in table.last_moves if audience not in (View.PUBLIC, move.audience)]
    if isinstance(command, PieceCommand) and command.verb == "move":
        kept.append(LastMove(command.spots[0], command.spots[1], audience))
    return replace(table, last_moves=tuple(kept))


def _kept_to(audience: View, event: Event) -> Event:
    """An event on a private board, for nobody who does not see that board."""
    to = audience if event.to in (View.PUBLIC, audience) else View.HOST
    return replace(event, to=to, quiet=True, reveals=event.reveals or "a private board")


def _carry_out(command: BoardCommand, table: Table) -> Change:
    if isinstance(command, Put):
        return _put(table, command.spots, command.piece)
    if isinstance(command, Repaint):
        return _painted(table, command)
    if command.verb == "clear":
        return _cleared(table, command)
    if command.verb == "move":
        return _moved(table, _meant(table, command, command.spots[0]), *command.spots)
    chosen = [(spot, _meant(table, command, spot)) for spot in command.spots]
    return _revealed(table, chosen) if command.verb == "reveal" else _hidden(table, chosen, command.unseen)


def _faults(command: BoardCommand, table: Table) -> Iterator[str]:
    named: set[Spot] = set()
    for spot in command.spots:
        if faults := table.layout.off_board(spot):
            yield from faults
        elif spot in named:
            yield f"{spot} is named twice."
        elif isinstance(command, PieceCommand) and spot in _must_hold_a_piece(command):
            try:
                _meant(table, command, spot)
            except Illegal as fault:
                yield fault.message
        named.add(spot)


def _must_hold_a_piece(command: PieceCommand) -> Sequence[Spot]:
    return {"clear": (), "move": command.spots[:1]}.get(command.verb, command.spots)


def _owned(table: Table, spot: Spot, whose: Seat | None) -> list[TablePiece]:
    """That player's pieces on a cell, or with no player, all of them."""
    return [piece for piece in table.pieces_on(spot) if whose in (None, piece.owner)]


def _meant(table: Table, command: PieceCommand, spot: Spot) -> TablePiece:
    """The one piece on this cell that the command is about."""
    there = _owned(table, spot, command.whose)
    if not there:
        raise Illegal(f"There is no piece {f'of {command.whose} ' if command.whose else ''}on {spot}.", "lines")
    if command.verb == "reveal" and not (there := [piece for piece in there if piece.hidden or piece.unseen]):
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
        text = f"Unseen on {listed(spots)}: {piece.description or 'a piece'}."
        return after, [_secret_event(text, spots, piece), *_clashes(after, spots)]
    events = [Event(f"The host puts {_public_name(piece)} on {listed(spots)}{_removing(gone, spots)}.", "put", spots)]
    if piece.hidden:
        events.append(_secret_event(f"Hidden on {listed(spots)}: {piece.description or 'no label'}.", spots, piece))
    return after, events + _lost_unseen(gone)


def _moved(table: Table, piece: TablePiece, start: Spot, end: Spot) -> Change:
    gone = [(end, old) for old in _displaced(table, end, piece)]
    after = _without(table, [(start, piece), *gone]).with_piece(end, piece)
    if piece.unseen:
        text = f"Unseen, {piece.description or 'the piece'} moves from {start} to {end}."
        return after, [_secret_event(text, (start, end), piece), *_clashes(after, [end])]
    after = replace(after, captured=(*after.captured, *(old for _, old in gone if old.owner and not old.unseen)))
    text = f"The host moves {_public_name(piece)} from {start} to {end}{_removing(gone, [end])}."
    doubt = f"CHECK: an unseen piece was in the way. If it blocks the move: /undo, and then /reveal {end}"
    met = [Event(doubt, "unseen", to=View.HOST, quiet=True, is_aside=True)] * any(old.unseen for _, old in gone)
    return after, [Event(text, "move", (start, end)), *_lost_unseen(gone), *met]


def _cleared(table: Table, command: PieceCommand) -> Change:
    gone = [(spot, piece) for spot in command.spots for piece in _owned(table, spot, command.whose)]
    # To name a cell that held only unseen pieces would give it away.
    silent = {spot for spot, _ in gone} - {spot for spot, piece in gone if not piece.unseen}
    spots = [spot for spot in command.spots if spot not in silent]
    told = [Event(f"The host clears {listed(spots)}{_removing(gone, spots)}.", "move", spots)] if spots else []
    return _without(table, gone), told + _lost_unseen(gone, is_aside=not silent)


def _revealed(table: Table, chosen: PlacedPieces) -> Change:
    shown = [(spot, replace(piece, hidden=False, unseen=False)) for spot, piece in chosen]
    gone = [(spot, old) for spot, piece in chosen for old in table.pieces_on(spot) if piece.unseen and not old.unseen]
    after, spots = _without(table, chosen), [spot for spot, _ in chosen]
    for spot, piece in shown:
        after = after.with_piece(spot, piece)
    text = f"The host reveals {_listed_pieces(shown)}{_removing(gone, spots)}."
    return after, [Event(text, "hide", spots, reveals=f"what was hidden on {listed(spots)}")]


def _hidden(table: Table, chosen: PlacedPieces, unseen: bool) -> Change:
    after = _without(table, chosen)
    for spot, piece in chosen:
        after = after.with_piece(spot, replace(piece, hidden=not unseen, unseen=unseen or piece.unseen))
    spots = [spot for spot, piece in chosen if not piece.unseen]
    if not spots:
        raise Illegal("That piece is unseen already.", "lines")
    text = f"The host takes {listed(spots)} out of sight." if unseen else f"The host hides {listed(spots)}."
    return after, [Event(text, "hide", spots)]


def _painted(table: Table, command: Repaint) -> Change:
    colour, words = command.paint
    paint = {
        spot: each for spot, each in {**table.paint, **dict.fromkeys(command.spots, command.paint)}.items() if any(each)
    }
    how = " ".join(filter(None, (colour, words and f"with “{words}”")))
    cells = listed(command.spots)
    text = f"The host paints {cells} {how}." if how else f"The host wipes {cells} clean."
    return replace(table, paint=paint), [Event(text, "paint", command.spots)]


def _clashes(table: Table, spots: Iterable[Spot]) -> list[Event]:
    """Ask the host to settle each cell that an unseen piece shares. If the table did, a player would learn of it."""
    shared = [(spot, piece) for spot in spots if len(there := table.pieces_on(spot)) > 1 for piece in there]
    names = listed(f"{_full_name(piece)} on {spot}" for spot, piece in shared)
    return [Event(f"For you to settle: {names}.", "unseen", to=View.HOST, quiet=True, is_aside=True)] if shared else []


def hidden_from_the_start(commands: Sequence[TableCommand]) -> list[TableCommand]:
    """A piece that one line both puts and hides is put hidden, since the line's post would otherwise name it."""
    origins: dict[Spot, tuple[int, Spot]] = {}
    to_hide = set()
    for index, command in enumerate(commands):
        match command:
            case Put(spots):
                origins |= {spot: (index, spot) for spot in spots}
            case PieceCommand("move", (start, end)):
                origins.pop(end, None)
                origins |= {end: origins.pop(start)} if start in origins else {}
            case PieceCommand("hide", spots):
                to_hide |= {origins[spot] for spot in spots if spot in origins}
                if command.unseen and any(spot in origins for spot in spots):
                    raise Illegal("The room would be told where it was put. End the /put with unseen.", "unseen")
            case PieceCommand(_, spots):
                origins = {spot: origin for spot, origin in origins.items() if spot not in spots}
    rewritten: list[TableCommand] = []
    for index, command in enumerate(commands):
        if isinstance(command, Put) and (secret := tuple(spot for spot in command.spots if (index, spot) in to_hide)):
            rewritten.append(Put(secret, replace(command.piece, hidden=not command.piece.unseen)))
            if rest := tuple(spot for spot in command.spots if spot not in secret):
                rewritten.append(replace(command, spots=rest))
        else:
            rewritten.append(command)
    return rewritten


def _displaced(table: Table, spot: Spot, arrival: TablePiece) -> list[TablePiece]:
    """An unseen piece takes the place only of its owner's own, so that nobody else sees anything change."""
    return [old for old in table.pieces_on(spot) if not arrival.unseen or old.layer is arrival.layer]


def _secret_event(text: str, spots: Sequence[Spot], piece: TablePiece) -> Event:
    # If the host named the wrong owner, the notice of the undo must not repeat this.
    rule, secret = ("unseen", "an unseen piece") if piece.unseen else ("hide", "a hidden label")
    return Event(text, rule, spots, piece.audience, quiet=True, reveals=secret)


def _lost_unseen(gone: PlacedPieces, is_aside: bool = True) -> list[Event]:
    return [
        replace(
            _secret_event(f"Removed from {spot}: {_full_name(piece)}.", [spot], piece),
            is_aside=is_aside,
        )
        for spot, piece in gone
        if piece.unseen
    ]


def _whose(piece: TablePiece) -> str:
    return f"{piece.owner}'s" if piece.owner else "a neutral"


def _full_name(piece: TablePiece) -> str:
    return f"{_whose(piece)} {'unseen ' if piece.unseen else ''}{piece.description or 'piece'}"


def _public_name(piece: TablePiece) -> str:
    """What everyone may call it."""
    return f"{_whose(piece)} {'hidden piece' if piece.hidden else piece.description or 'piece'}"


def _listed_pieces(standing: PlacedPieces) -> str:
    alike: dict[str, list[Spot]] = {}
    for spot, piece in standing:
        alike.setdefault(_public_name(piece), []).append(spot)
    return listed(f"{name} on {', '.join(map(str, where))}" for name, where in alike.items())


def _removing(gone: PlacedPieces, spots: Sequence[Spot]) -> str:
    seen = [(spot, piece) for spot, piece in gone if not piece.unseen]
    if len(spots) == len(seen) == 1:
        return f", which removes {_public_name(seen[0][1])}"
    return f", which removes {_listed_pieces(seen)}" if seen else ""


def _without(table: Table, gone: PlacedPieces) -> Table:
    keys = {(spot, piece.layer) for spot, piece in gone}
    return replace(table, pieces={key: piece for key, piece in table.pieces.items() if key not in keys})
