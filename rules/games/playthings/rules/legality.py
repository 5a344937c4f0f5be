"""Whether the board allows an action, payment aside. Each fault follows “Action 2: ”."""

from __future__ import annotations

from collections.abc import Iterable

from rules.cells import Cell, Offset
from rules.games.playthings.cards.kinds import (
    FLOW,
    GATE,
    HOME_ROW,
    LINE_OF_DEFENCE,
    SHY,
    Card,
    Unit,
    in_own_rows,
    side_by_side,
)
from rules.games.playthings.cards.patterns import BOARD
from rules.games.playthings.rules.actions import ANY_PIECE, Fault, PieceMove, Summon
from rules.games.playthings.rules.working_board import Journey, WorkingBoard
from rules.wording import listed

_MAY = {"m": "move to", "c": "capture on", "x": "move to or capture on", "s": "move to or swap on"}


def summon_faults(field: WorkingBoard, card: Card, summon: Summon) -> list[Fault]:
    seat, cells, faults = field.seat, summon.cells, []
    if FLOW not in card.traits and len(cells) > 1:
        faults.append(Fault(f"{card.name} stands on one cell, not on {listed(cells)}.", "summon"))
    if FLOW in card.traits and not (len(cells) == 2 and side_by_side(*cells)):
        faults.append(Fault(f"{card.name} needs two cells that share an edge, not {listed(cells)}.", "flow"))
    for cell in cells:
        if cell not in BOARD:
            faults += _off_board([cell])
        elif not in_own_rows(cell, seat):
            rows = f"Home Row ({HOME_ROW[seat] + 1}) or Line of Defence ({LINE_OF_DEFENCE[seat] + 1})"
            faults.append(Fault(f"{cell} is not on your {rows}.", "summon"))
        elif cell in field.units:
            faults.append(Fault(f"{cell} holds {_whose(field, field.units[cell])}.", "summon"))
        elif cell in field.left:
            faults.append(_closed(cell))
    standing = [
        cell
        for cell, (owner, kind, other_half) in field.units.items()
        if kind is card and owner is seat and not (other_half and other_half < cell)
    ]
    if standing and len(standing) >= (quantity := field.piles[seat].cards.count(card.name)):
        text = (
            f"your quantity of {card.name} is {quantity}, and you already have that many ({listed(sorted(standing))})."
        )
        faults.append(Fault(text, "summon"))
    return faults


def journey_for(field: WorkingBoard, move: PieceMove, faults: list[Fault]) -> Journey | None:
    """How the move would go. It is legal if this adds no faults."""
    source, target, unit = move.source, move.target, field.units.get(move.source)
    if field.number < field.terms.first_moving_turn:
        text = f"nothing may move in the setup cycle, which lasts until turn {field.terms.first_moving_turn}."
        faults.append(Fault(text, "setup-cycle"))
    if source not in BOARD or target not in BOARD:
        faults += _off_board((source, target))
        return None
    if unit is None or unit.owner is not field.seat:
        holds = _whose(field, unit) if unit else "no piece"
        faults.append(Fault(f"{source} holds {holds}, so you have nothing there to move.", "move"))
        return None
    if move.name and move.name != unit.card.name:
        faults.append(Fault(f"{source} holds your {unit.card.name}, not your {move.name}.", "reading"))
    if source in field.spent:
        faults.append(Fault(f"the {unit.card.name} on {source} {field.spent[source]}, so it may not move.", "move"))
    journey = _flowing(field, unit, move, faults) if FLOW in unit.card.traits else _going(field, unit, move, faults)
    end = journey.end if journey else target
    if move.victim == ANY_PIECE:
        if end not in field.units:
            faults.append(Fault(f"{end} holds no piece to take.", "reading"))
    elif move.victim and not (end in field.units and field.units[end].card.name == move.victim):
        faults.append(Fault(f"{end} holds no {move.victim}.", "reading"))
    line, is_home = LINE_OF_DEFENCE[field.seat.other], end.row == HOME_ROW[field.seat.other]
    if move.scores and end.row != line and (not is_home or field.terms.refuses_needless_score):
        anyway = " On the Home Row a piece scores without it." if is_home else ""
        text = f"“score” is for a move that ends on the enemy Line of Defence (row {line + 1}), not on {end}.{anyway}"
        faults.append(Fault(text, "score"))
    return journey


def _going(field: WorkingBoard, unit: Unit, move: PieceMove, faults: list[Fault]) -> Journey | None:
    source, target, card = move.source, move.target, unit.card
    offset = (target.col - source.col, target.row - source.row)
    pattern = card.reach(field.seat, field.points.dmo == field.points.ec)
    if offset not in pattern.marks:
        faults.append(_beyond(field, card, source, target))
        return None
    mark, chain = pattern.marks[offset], pattern.chain(source, offset, field.units)
    if chain is None and (blockers := pattern.blockers(source, offset, field.units)):
        verb = "blocks" if len(blockers) == 1 else "block"
        faults.append(Fault(f"{listed(blockers)} {verb} the {card.name}'s way to {target}.", "chain"))
    elif chain is None:
        faults.append(Fault(f"no chain of the {card.name}'s own cells leads from {source} to {target}.", "chain"))
    way = f"the chain runs through {listed(chain)}" if chain else "it jumps" if mark.isupper() else "it is next to it"
    journey = Journey(source, target, working=f"The pattern lets it {_MAY[mark.lower()]} {target}, and {way}.")
    met = field.units.get(target)
    if met and (GATE in card.traits or (met.owner is field.seat and GATE in met.card.traits)):
        gates = [cell for cell, it in field.units.items() if it.owner is field.seat and GATE in it.card.traits]
        if len(gates) == 2:
            return _through_gates(field, journey, mark.lower(), offset, gates, faults)
        if met.owner is field.seat or mark not in "sS":
            text = f"{target} holds {_whose(field, met)}, and gates work only while you have two, not {len(gates)}."
            faults.append(Fault(text, "gate"))
            return None
    faults += _landing_faults(field, card, source, target, mark.lower())
    return journey._replace(how="swap") if met and mark in "sS" else journey


def _landing_faults(field: WorkingBoard, card: Card, origin: Cell, target: Cell, mark: str) -> list[Fault]:
    met, name = field.units.get(target), card.name
    if met and met.owner is field.seat:
        return [Fault(f"{target} holds {_whose(field, met)}.", "move")]
    faults = [_closed(target)] if target in field.left else []
    if met is None:
        if mark == "c":
            faults.append(Fault(f"the {name} may only capture on {target}, which is empty.", "patterns"))
    elif mark == "m":
        text = f"the {name} may move to {target} but not capture there, and it holds {_whose(field, met)}."
        faults.append(Fault(text, "patterns"))
    elif mark == "s":
        if flowing := [kind.name for kind in (card, met.card) if FLOW in kind.traits]:
            faults.append(Fault(f"{flowing[0]} cannot be swapped.", "flow"))
    else:
        faults += _shy_faults(field, card, origin)
    return faults


def _through_gates(
    field: WorkingBoard, journey: Journey, mark: str, offset: Offset, gates: list[Cell], faults: list[Fault]
) -> Journey | None:
    source, target = journey.source, journey.target
    card, met, sends = field.units[source].card, field.units[target], source in gates
    if sends and target in gates:
        faults.append(Fault(f"a gate cannot enter its twin, on {target}.", "gate"))
        return None
    if mark == "c":
        faults.append(Fault(f"the {card.name} may only capture on {target}, which is no way to use a gate.", "gate"))
    if FLOW in met.card.traits:
        faults.append(Fault(f"{met.card.name} cannot be sent by a gate.", "flow"))
    twin = gates[1] if gates[0] in (source, target) else gates[0]
    exit = twin.step((_sign(offset[0]), _sign(offset[1])))
    if exit not in BOARD:
        faults.append(Fault(f"the exit past the gate on {twin} is off the board.", "gate"))
        return None
    if exit == source:
        faults.append(Fault(f"the exit is {exit}, which the {card.name} has only just left.", "gate"))
    elif there := field.units.get(exit):
        if sends or there.owner is field.seat or mark != "x":
            cannot = (
                "" if sends or there.owner is field.seat else f", which the {card.name} cannot capture by that move"
            )
            faults.append(Fault(f"the exit, {exit}, holds {_whose(field, there)}{cannot}.", "gate"))
        else:
            faults += _shy_faults(field, card, source)
    return journey._replace(how="send" if sends else "enter", twin=twin, exit=exit)


def _sign(number: int) -> int:
    return max(-1, min(1, number))


def _flowing(field: WorkingBoard, unit: Unit, move: PieceMove, faults: list[Fault]) -> Journey | None:
    source, target, card, stays = move.source, move.target, unit.card, unit.other_half
    met = field.units.get(target)
    if stays is None:
        if met or not side_by_side(source, target):
            text = f"{card.name} with one cell may only grow into an empty cell that shares an edge with {source}."
            faults.append(Fault(text, "flow"))
        elif target in field.left:
            faults.append(_closed(target))
        return Journey(source, target, "grow")
    if target == source or not side_by_side(stays, target):
        text = (
            f"{card.name} that gives up {source} must take a new cell that shares an edge with {stays}, not {target}."
        )
        swap = f" Did you mean {stays} {target}?" if target != stays and side_by_side(source, target) else ""
        faults.append(Fault(text + swap, "flow"))
        return None
    pattern = card.reach(field.seat, field.points.dmo == field.points.ec)
    mark = pattern.marks.get((target.col - stays.col, target.row - stays.row), "").lower()
    if not mark:
        faults.append(_beyond(field, card, stays, target))
        return None
    if met and met.owner is field.seat and GATE in met.card.traits:
        faults.append(Fault(f"{card.name} cannot use a gate.", "flow"))
    else:
        faults += _landing_faults(field, card, stays, target, mark)
    return Journey(source, target, working=f"From {stays}, which stays, the pattern lets it {_MAY[mark]} {target}.")


def _shy_faults(field: WorkingBoard, card: Card, origin: Cell) -> list[Fault]:
    if SHY in card.traits and in_own_rows(origin, field.seat):
        return [Fault(f"the {card.name} cannot capture from {origin}, on your Home Row or Line of Defence.", "shy")]
    return []


def _beyond(field: WorkingBoard, card: Card, origin: Cell, target: Cell) -> Fault:
    text = f"the {card.name}'s pattern does not reach from {origin} to {target}"
    if not card.level_pattern:
        return Fault(f"{text}.", "patterns")
    return Fault(f"{text} while the scores {'differ' if field.points.leader() else 'are level'}.", "level")


def _whose(field: WorkingBoard, unit: Unit) -> str:
    return f"{'your' if unit.owner is field.seat else 'the enemy'} {unit.card.name}"


def _closed(cell: Cell) -> Fault:
    return Fault(f"{cell} is closed, since a piece of yours stood there this turn.", "closed")


def _off_board(cells: Iterable[Cell]) -> list[Fault]:
    return [Fault(text, "board") for text in BOARD.off_board(cells)]
