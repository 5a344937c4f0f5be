"""A turn of a placement and a claim, which may come in one message or two."""

from collections.abc import Sequence

from rules.cells import Cell, Grid
from rules.events import Event, Unreadable
from rules.reading import Message, as_cell
from rules.seats import Seat
from rules.wording import spaced

_PLACING = ("place", "placing", "put", "play")


def split_claim(message: Message, keyword: str, size: int, grid: Grid) -> tuple[Cell, ...] | None:
    """Take the keyword and the cells after it, of which there may be none. The message keeps the placement."""
    message.skip("claim", "claiming", "declare", "call", "corners")
    after = message.split(keyword)
    if after is None:
        return None
    placement = after.split(*_PLACING)
    spots = [i for i, word in enumerate(after.words) if as_cell(word)]
    end = spots[size - 1] + 1 if len(spots) >= size else len(after.words)
    rest = after.words[end:] + (placement.words if placement else [])
    # A bare further cell might be part of the claim, so only other words can mark it as the placement.
    if not placement and rest and all(as_cell(word) for word in rest):
        end, rest = len(after.words), []
    message.words += rest
    claim = Message(after.words[:end])
    if spots:
        return read_claim(claim, size, grid)
    claim.done()
    return ()


def read_claim(message: Message, size: int, grid: Grid) -> tuple[Cell, ...]:
    cells = message.cells(size)
    for fault in grid.off_board(cells):
        message.fault(fault)
    try:
        message.done()
    except Unreadable as fault:
        raise Unreadable(f"The claim cannot be read. {fault.message}", "readable") from None
    return tuple(cells)


def judge_claim(seat: Seat, what: str, cells: Sequence[Cell], faults: Sequence[str]) -> tuple[int, Event]:
    """The points for a claim, which is right if it has no faults."""
    if faults:
        return -1, Event(f"{seat} claims {what} {spaced(cells)}, wrongly: {'; '.join(faults)}. −1.", "claim", cells)
    return 1, Event(f"{seat} claims {what} {spaced(cells)}: +1.", "claim", cells)
