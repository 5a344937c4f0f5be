"""A turn of a placement and a claim, which may come in one message or two."""

from collections.abc import Sequence

from rules.cells import Cell, Grid
from rules.events import Event, Unreadable
from rules.moves.shapes import Cells, Joining, MoveShape, OneOf, Parts, Several, Synonyms, word
from rules.seats import Seat
from rules.wording import spaced

Claim = tuple[Cell, ...]
"""Without cells, it only declares that one will follow."""

PASS_SYNONYMS: Synonyms = {
    r"^(?:nope|nah)\W*$|nothing(?: to claim)?|none|skip|passing|no (?:claims?|squares?|haps?|changes?|replacements?)"
    r"|(?:i )?(?:dont|cant|do not|cannot) (?:see|find|spot|have) (?:a \w+|any\w*|one)|not claiming(?: anything)?"
    r"|leave (?:it|them|everything)": "pass"
}
"""For a step at which passing is a move."""


def claim_shape(keyword: str, size: int, grid: Grid, is_due: bool) -> MoveShape:
    """The keyword, and then its cells or none. Once a claim `is_due`, the cells alone will do."""

    def checked(_: str, named: Sequence[Cell]) -> Claim:
        if faults := grid.off_board(named):
            raise Unreadable(" ".join(["The claim cannot be read.", *faults]), "readable")
        return tuple(named)

    cells, claiming = (
        Several(Cells(grid, after=("on", "at")), size),
        Joining("claim", "claiming", "declare", is_verb=True),
    )
    return OneOf(
        Parts(
            claiming, word(keyword, "claim", may_be_left_out=is_due, after=("a",)), cells, make=checked, in_order=True
        ),
        Parts(claiming, word(keyword, "claim", "declare", after=("a",)), make=lambda _: ()),
    )


def judge_claim(seat: Seat, what: str, cells: Sequence[Cell], faults: Sequence[str]) -> tuple[int, Event]:
    """The points for a claim, which is right if it has no faults."""
    if faults:
        return -1, Event(f"{seat} claims {what} {spaced(cells)}, wrongly: {'; '.join(faults)}. −1.", "claim", cells)
    return 1, Event(f"{seat} claims {what} {spaced(cells)}: +1.", "claim", cells)
