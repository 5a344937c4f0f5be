"""What the host's commands do to the pieces, and who is told what."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rules.cells import Cell
from rules.events import Event
from rules.games.freeform.orders import BoardOrder, Clear, Counter, Hide, Move, Order, Put, Reveal
from rules.games.freeform.setup import FreeformSetup
from rules.seats import View
from rules.wording import listed

Pieces = Mapping[Cell, Counter]


def faults_of(order: BoardOrder, pieces: Pieces, setup: FreeformSetup) -> Iterator[str]:
    if (grid := setup.grid) is None:
        yield "This table has no board. To give it one: /fix setup board=6x6"
        return
    removed = set(setup.removed)
    for index, cell in enumerate(order.cells):
        needs_piece = isinstance(order, Hide | Reveal) or (isinstance(order, Move) and index == 0)
        if cell not in grid:
            yield from grid.off_board([cell])
        elif cell in removed:
            yield f"{cell} is no part of the board."
        elif cell in order.cells[:index]:
            yield f"{cell} is named twice."
        elif needs_piece and cell not in pieces:
            yield f"There is no piece on {cell}."
        elif isinstance(order, Reveal) and not pieces[cell].hidden:
            yield f"The piece on {cell} is not hidden."


def carried_out(order: BoardOrder, pieces: Pieces) -> tuple[Pieces, list[Event]]:
    cells = order.cells
    match order:
        case Put(_, counter):
            text = f"The host puts {_known_as(counter)} on {listed(cells)}{_removing(cells, pieces)}."
            return {**pieces, **dict.fromkeys(cells, counter)}, [Event(text, "put", cells), *_confided(counter, cells)]
        case Hide():
            hidden = {cell: replace(pieces[cell], hidden=True) for cell in cells}
            return {**pieces, **hidden}, [Event(f"The host hides {listed(cells)}.", "hide", cells)]
        case Reveal():
            shown = {cell: replace(pieces[cell], hidden=False) for cell in cells}
            text = f"The host reveals {_each(cells, shown)}."
            return {**pieces, **shown}, [Event(text, "hide", cells, reveals=f"what was hidden on {listed(cells)}")]
        case Move((start, end)):
            text = f"The host moves {_known_as(pieces[start])} from {start} to {end}{_removing([end], pieces)}."
            return {**_without([start], pieces), end: pieces[start]}, [Event(text, "move", cells)]
        case Clear():
            text = f"The host clears {listed(cells)}{_removing(cells, pieces)}."
            return _without(cells, pieces), [Event(text, "move", cells)]


def hidden_from_the_start(orders: Sequence[Order]) -> list[Order]:
    """A piece that one line both puts and hides is put hidden, since the line's post would otherwise name it."""
    origins: dict[Cell, tuple[int, Cell]] = {}
    veiled = set()
    for index, order in enumerate(orders):
        match order:
            case Put(cells):
                origins |= {cell: (index, cell) for cell in cells}
            case Move((start, end)):
                origins.pop(end, None)
                origins |= {end: origins.pop(start)} if start in origins else {}
            case Hide(cells):
                veiled |= {origins[cell] for cell in cells if cell in origins}
            case Reveal(cells) | Clear(cells):
                origins = {cell: origin for cell, origin in origins.items() if cell not in cells}
    rewritten: list[Order] = []
    for index, order in enumerate(orders):
        if isinstance(order, Put) and (secret := tuple(cell for cell in order.cells if (index, cell) in veiled)):
            rewritten.append(Put(secret, replace(order.counter, hidden=True)))
            rest = tuple(cell for cell in order.cells if cell not in secret)
            if rest:
                rewritten.append(replace(order, cells=rest))
        else:
            rewritten.append(order)
    return rewritten


def _known_as(counter: Counter) -> str:
    """What everyone may call it."""
    whose = f"{counter.owner}'s" if counter.owner else "a neutral"
    label = counter.label_for(View.PUBLIC)
    return f"{whose} “{label}”" if label else f"{whose} {'hidden ' if counter.hidden else ''}piece"


def _confided(counter: Counter, cells: Sequence[Cell]) -> list[Event]:
    if not counter.hidden:
        return []
    text = f"Hidden on {listed(cells)}: {f'“{counter.label}”' if counter.label else 'no label'}."
    # If the host named the wrong owner, the notice of the undo must not repeat this.
    return [Event(text, "hide", cells, counter.keeper, quiet=True, reveals="a hidden label")]


def _each(cells: Iterable[Cell], pieces: Pieces) -> str:
    alike: dict[str, list[Cell]] = {}
    for cell in cells:
        alike.setdefault(_known_as(pieces[cell]), []).append(cell)
    return listed(f"{name} on {', '.join(map(str, where))}" for name, where in alike.items())


def _removing(cells: Sequence[Cell], pieces: Pieces) -> str:
    taken = [cell for cell in cells if cell in pieces]
    if len(cells) == len(taken) == 1:
        return f", which removes {_known_as(pieces[taken[0]])}"
    return f", which removes {_each(taken, pieces)}" if taken else ""


def _without(cells: Sequence[Cell], pieces: Pieces) -> Pieces:
    return {cell: counter for cell, counter in pieces.items() if cell not in cells}
