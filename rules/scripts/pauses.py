"""A paused script, as an immutable value that can be resumed any number of times."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter

from rules.moves.options import BadOptions
from rules.scripts import reports
from rules.scripts.faults import OverLimit, ScriptFault
from rules.scripts.limits import MOST_LETTERS_SHOWN, held_allowed
from rules.scripts.questions import Offer, for_the_sandbox, offer_of
from rules.scripts.reports import Asking, Happening, Holder, Judgement
from rules.scripts.shown import Shown
from rules.scripts.source import Script
from rules.scripts.worker import WORKER, Point, Start
from rules.seats import Seat

T = TypeVar("T")

LARGE = 32 * 1024
BYTES_FOR_A_LETTER, BYTES_FOR_A_CELL = 8, 40
"""About what a report takes once it is parsed. Options stay as they were sent."""
_HELD: WeakKeyDictionary[Pause, int] = WeakKeyDictionary()
_COUNTING = threading.Lock()


class Draw(NamedTuple):
    line: int
    result: str


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Pause:
    """The script at a question, or at its end, with all that it did since the pause before."""

    point: Point
    before: Pause | None
    line: int
    shown: Shown
    happened: Sequence[tuple[Happening, Shown | None]]
    """Each post and draw. A `post_board` has the table as it then was."""
    clock: tuple[int | None, int] | None
    asking: Asking | None
    ending: tuple[Seat | None, str] | None

    @staticmethod
    def first(start: Start) -> Pause:
        return _pause_at(Point(start), None)

    @property
    def script(self) -> Script:
        return self.point.start.script

    def after(self, request: str, details: Any) -> Pause:
        return _after(self, _Reply(request, details))

    def offer(self, holder: Holder) -> Offer:
        assert self.asking
        return offer_of(self.asking.options[holder], bool(holder) and not self.script.is_open, self.script.words)

    def judged(self, seat: Seat, values: Sequence[Any]) -> Sequence[Judgement]:
        """What the question's `check` and `secret` make of each of these moves."""
        assert self.asking
        if not self.asking.judges_each_move:
            return [Judgement("", False)] * len(values)
        found = _judged(self, _Reply("judge", (seat.value, list(map(for_the_sandbox, values)))))
        if len(found) != len(values):
            raise _tampered(self.script, self.line)
        return found

    def unshown_attributes(self) -> list[tuple[Holder, str, str]]:
        answer = WORKER.ask_a_copy(self.point, ("attributes", self.script.attribute_names), self.line)
        return _checked(reports.attributes_schema(), answer, self.script, self.line)

    def lines_reached(self) -> list[int]:
        """Those of the posts since the pause before, and of this question or `win`."""
        return [*(each.line for each, _ in self.happened if each.kind != "draw"), self.line]

    def draws_so_far(self) -> list[Draw]:
        happened = (each for pause in reversed(list(self._backwards())) for each, _ in pause.happened)
        return [Draw(each.line, each.text) for each in happened if each.kind == "draw"]

    def _backwards(self) -> Iterator[Pause]:
        pause: Pause | None = self
        while pause:
            yield pause
            pause = pause.before


class _Reply:
    """A reply as a key. Python's own equality would take 1 for True, which the script might not."""

    def __init__(self, request: str, details: Any) -> None:
        self.value = request, details
        self._key = repr(self.value)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Reply) and self._key == other._key


# One line is tried several times before it is entered: to read it, to preview it, and to see what lateness would do.
@lru_cache(maxsize=16)
def _after(pause: Pause, reply: _Reply) -> Pause:
    return _pause_at(Point(pause.point.start, pause.point, reply.value), pause)


@lru_cache(maxsize=32)
def _judged(pause: Pause, request: _Reply) -> list[Judgement]:
    answer = WORKER.ask_a_copy(pause.point, request.value, pause.line)
    return _checked(reports.judgements_schema(), answer, pause.script, pause.line)


def _pause_at(point: Point, before: Pause | None) -> Pause:
    script, last_line = point.start.script, before.line if before else 0
    sent = WORKER.report_at(point, last_line)
    report = _checked(reports.report_schema(), sent, script, last_line)
    shown = before.shown if before else Shown()
    happened: list[tuple[Happening, Shown | None]] = []
    try:
        for each in report.happened:
            shown = shown.after(each.table) if each.table else shown
            happened.append((each, shown if each.table else None))
        shown = shown.after(report.table)
    except ValueError:
        raise _tampered(script, report.line) from None
    pause = Pause(point, before, report.line, shown, happened, report.clock, report.asking, report.ending)
    _require_room(pause, len(sent))
    if report.asking:
        _require_moves(pause, report.asking)
    return pause


def _require_room(pause: Pause, letters: int) -> None:
    """The sandbox limits one step, but a match keeps every step, and so a short record could fill the memory."""
    offered = sum(map(len, pause.asking.options.values())) if pause.asking else 0
    tables = (pause.shown, *(shown for _, shown in pause.happened if shown))
    cells = sum(len(board.pieces) + len(board.paint) for shown in tables for board in shown.boards.values())
    size = offered + (letters - offered) * BYTES_FOR_A_LETTER + cells * BYTES_FOR_A_CELL
    if size <= LARGE:
        return
    if any(shown.letters() > MOST_LETTERS_SHOWN for shown in tables):
        problem = "The picture would be too large to draw"
        raise OverLimit(pause.script.text, pause.line, problem, "Show fewer cards, or shorter texts.")
    with _COUNTING:
        if size + sum(_HELD.values()) > held_allowed():
            problem = "The options and tables of all the turns so far are too large to keep"
            raise OverLimit(pause.script.text, pause.line, problem, "Offer a tuple of short lists, and show less.")
        _HELD[pause] = size


class NoLegalMove(ScriptFault):
    def __init__(self, pause: Pause, holder: Holder) -> None:
        who = Seat(holder) if holder else "The host"
        hint = 'Offer a way out, such as "pass", or test for this before asking.'
        super().__init__(pause.script.text, pause.line, f"{who} is asked, and has no legal move", hint)


def _require_moves(pause: Pause, asking: Asking) -> None:
    for holder in asking.options:
        try:
            is_empty = pause.offer(holder).is_empty
        except BadOptions as error:
            raise ScriptFault(pause.script.text, pause.line, f"These options cannot be offered: {error}") from None
        if is_empty:
            raise NoLegalMove(pause, holder)


def _checked(schema: TypeAdapter[T], answer: str, script: Script, line: int) -> T:
    try:
        return schema.validate_json(answer)
    except ValueError:
        raise _tampered(script, line) from None


def _tampered(script: Script, line: int) -> ScriptFault:
    hint = "Leave alone every attribute whose name begins with an underscore."
    return ScriptFault(script.text, line, "After this line, the script damaged a player or a board", hint)
