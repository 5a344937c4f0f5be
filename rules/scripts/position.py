"""A paused script as a position: who is awaited, and what each viewer is shown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import ClassVar, NamedTuple

from rules.events import Event
from rules.game import AnyGame, Game, HostQuestion, Prompt
from rules.moves.listing import all_moves
from rules.moves.shapes import ChosenMove
from rules.observation import Button, Piece
from rules.parts.sealed import Slots
from rules.scene import Scene, Sheet
from rules.scripts.clocks import Clock, on_a_clock
from rules.scripts.faults import quoted_line
from rules.scripts.page import rule_paragraphs
from rules.scripts.pauses import Pause
from rules.scripts.questions import in_words
from rules.scripts.reports import Asking
from rules.scripts.settings import ScriptSetup
from rules.scripts.shown import SCORE, Shown
from rules.scripts.source import Script
from rules.seats import SEATS, Pair, Seat, View
from rules.table.picture.scene import sheets, table_scene
from rules.table.visible import VisibleTable
from rules.wording import listed

MOST_ANSWERS_LISTED = 2000
MOST_ANSWER_BUTTONS = 24
MOST_LINES_QUOTED = 12


class Sent(NamedTuple):
    """What a player has sent to the open question."""

    move: ChosenMove
    took: int | None
    is_secret: bool

    def __str__(self) -> str:
        return in_words(self.move.value)


@dataclass(frozen=True, kw_only=True)
class ScriptPosition(Game[ScriptSetup, ChosenMove]):
    script: ClassVar[Script]
    has_points = True
    draws_scores = False

    pause: Pause = None  # type: ignore[assignment]
    """`begin` gives it."""
    slots: Slots[Sent] = field(default_factory=Slots)
    """`empty` is those who have yet to answer. In a race, a player who is timed out is no longer among them."""
    enforced: tuple[tuple[Seat, int | None], ...] = ()
    """Those whose slot holds an enforced illegal move and not a time-out, with the time that it took."""
    clock: Clock = Clock()  # noqa: RUF009
    asked: int = 0
    """How many questions the players have been asked, with the open one."""
    stage: str = ""
    stage_began: int = 0
    opening: Sequence[Event] = field(default=(), compare=False)
    passing: Shown | None = None
    """In a position that is only for `post_board`'s picture: the table as it then was."""

    @property
    def shown(self) -> Shown:
        return self.passing or self.pause.shown

    @property
    def question(self) -> Asking | None:
        """The open question, if it is for the players."""
        asking = self.pause.asking
        return asking if asking and asking.kind != "ask_host" and not self.passing else None

    @property
    def label(self) -> str:
        turn = max(1, self.asked - self.stage_began)
        if not self.stage:
            return f"Turn {turn}"
        return f"{self.stage}, turn {turn}" if turn > 1 else self.stage

    @property
    def takes_any_text(self) -> bool:
        question = self.question
        return question is not None and any(self.pause.offer(holder).takes_text for holder in question.options)

    def awaited(self) -> Mapping[Seat, Prompt]:
        question = self.question
        if question is None:
            return {}
        return {seat: self._prompt(question, seat) for seat in (SEATS if question.is_silent else self.slots.empty)}

    def _prompt(self, question: Asking, seat: Seat) -> Prompt:
        text, is_private = question.prompt.rstrip(".:"), question.kind == "ask_both" or question.secrecy == "always"
        if is_private:
            text += ", in private"
        if question.kind == "race" and len(question.options) > 1:
            text += ", if quicker than the other"
        free = self.clock.free_time(seat, self.setup.turn_seconds)
        bank = 0 if free is None else self.clock.banks_given[seat]
        return Prompt(
            text,
            seconds=None if free is None else free + bank,
            is_private=is_private or (None if question.secrecy == "by move" else False),
            bank=bank,
            number=self.asked,
            same_clock=self.clock.goes_on,
            needs_time=question.is_timed,
            is_pretence=seat not in self.slots.empty,
        )

    def waiting(self) -> Mapping[Seat, Prompt]:
        """The host's limit is already in the prompts."""
        return {} if self.outcome else self.awaited()

    def opening_events(self) -> Sequence[Event]:
        return self.opening

    def host_question(self) -> HostQuestion | None:
        asking = self.pause.asking
        if self.outcome or not asking or asking.kind != "ask_host":
            return None
        offer = self.pause.offer("")
        answers = [in_words(move.value) for move in islice(all_moves(offer.shape), MOST_ANSWERS_LISTED + 1)]
        return HostQuestion(asking.prompt, None if offer.takes_text or len(answers) > MOST_ANSWERS_LISTED else answers)

    def hints(self) -> Sequence[str]:
        if question := self.host_question():
            is_short = question.options and len(question.options) <= MOST_ANSWER_BUTTONS
            lines = [f"/answer {option}" for option in question.options or ()] if is_short else ["/answer VALUE"]
            return [f"The script asks you: {question.prompt}", f"Nothing goes on until you give {listed(lines, 'or')}"]
        quiet = [seat for seat, prompt in self.waiting().items() if prompt.is_pretence]
        return [f"{seat} has nothing more to send, but is shown as awaited." for seat in quiet]

    def buttons(self) -> Sequence[Button]:
        question = self.host_question()
        if question is None:
            return ()
        if question.options is None or len(question.options) > MOST_ANSWER_BUTTONS:
            return [Button(question.prompt, "answer…", "/answer ")]
        return [Button(question.prompt, option, f"/answer {option}") for option in question.options]

    def script_draws(self) -> Sequence[str]:
        return [draw.result for draw in self.pause.draws_so_far()]

    def source_lines(self, before: AnyGame | None) -> Sequence[str]:
        earlier = before.pause if isinstance(before, ScriptPosition) else None
        lines = [earlier.line] if earlier else []
        if self.pause is not earlier:
            reached = self.pause.lines_reached()
            lines += reached if self.pause.ending else reached[:-1]
        return [quoted_line(self.script.text, line) for line in dict.fromkeys(lines) if line][:MOST_LINES_QUOTED]

    def briefing(self) -> Sequence[str]:
        return rule_paragraphs(self.script, self.setup.quoted_values(), self.setup.secret_keys())

    def _visible(self, view: View) -> VisibleTable:
        """Scores that the viewer sees both of are no counters."""
        visible = VisibleTable.of(self.shown.table, view)
        if self.scores(view) is None:
            return visible
        counters = {place: n for place, n in visible.counters.items() if place.name != SCORE or not place.owner}
        return replace(visible, counters=counters)

    def scores(self, view: View) -> Pair[float] | None:
        return self.shown.scores(view)

    def cells(self, view: View) -> Mapping[str, Piece]:
        visible = self._visible(view)
        has_one_board = len(visible.layout.boards) == 1
        return {
            str(spot.cell if has_one_board else spot): Piece(piece.owner, piece.label or None)
            for spot, (piece, *_) in visible.pieces.items()
        }

    def counters(self, view: View) -> Mapping[str, float | str | None]:
        return {place.key: value for place, value in self._visible(view).counters.items()}

    def piles(self, view: View) -> Mapping[str, Sequence[str | None]]:
        return {place.key: cards for place, cards in self._visible(view).piles.items()}

    def sheets(self, view: View) -> Sequence[Sheet]:
        return sheets(self.shown.table.layout)

    def scene(self, view: View) -> Scene:
        visible = self._visible(view)
        scene = table_scene(visible, Pair.of(lambda seat: tuple(self._lines_beside(seat, view))))
        # A board's made-up name would tell that there is another.
        titles = (each.title.replace("{", "{{").replace("}", "}}") for each in visible.layout.boards.values())
        boards = [replace(b, click=f"{title} {{cell}}".lstrip()) for b, title in zip(scene.boards, titles, strict=True)]
        if len(boards) == 1:
            boards = [replace(boards[0], title=next(iter(visible.layout.boards.values())).title)]
        return replace(
            scene, label=self.label, boards=tuple(boards), scores=self.scores(view), keeps_label=bool(self.stage)
        )

    def _lines_beside(self, seat: Seat, view: View) -> Iterator[str]:
        if self.clock.has_banks and self.setup.turn_seconds is not None:
            yield f"Reserve: {on_a_clock(self.clock.banks[seat])}"
        if view.sees_both and self.question and (sent := self.slots.moves[seat]):
            yield f"Sealed: {str(sent)[:80]}"
