"""A playtest's report in the terminal. The match comes first, so that the figures stay on the screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from textwrap import indent

from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.panel import Panel
from rich.table import Column, Table

from host import screen
from host.playtest.figures import Share
from host.playtest.page import both_ends
from host.playtest.report import Report
from host.playtest.story import Story, last_boards
from render.output.terminal import board_text, frame_text
from rules.frame import Frame
from rules.seats import AUDIENCES

MOST_STEPS = 40
MOST_LAST_BOARDS = 6
BAR_WIDTH = 20
WIDEST_COLUMN = 50
NARROWEST_PICTURE = 35


def show(report: Report) -> None:
    if report.story:
        _show_story(report.story)
    if frames := list(islice(last_boards(report.playtest.plan, report.endings), MOST_LAST_BOARDS)):
        _section(
            "Did the right player win?", [f"The last picture of {len(frames)} of the matches, as the host sees it."]
        )
        _show_side_by_side(("", frame) for frame in frames)
    _section(f"Playtest of {report.title}: {report.played_by}", report.method())
    if not report.matches:
        return
    advice = ["To hear from better players, add --players search."] if report.could_search else []
    _section("Is it fair?", [*report.fairness(), *advice])
    _show_shares([*report.by_seat.values(), *report.by_order.values()], with_intervals=True)
    _section("How do matches end?")
    _show_shares(report.ending_shares())
    if winners := report.winners():
        _section("The winner…")
        _show_shares(winners)
    if report.finished:
        _section("How long is it?", report.length())
    if report.unreached is not None:
        _section("What no match reached", [] if report.unreached else ["Every post, win and question was reached."])
        for line, code, needs_a_time_out in report.unreached:
            screen.say(f"  Line {line}: {code}" + ("  (a time-out reaches it)" if needs_a_time_out else ""))
    if doubts := list(report.doubts()):
        _section("Worth a look")
        screen.say("\n".join(f"  • {doubt}" for doubt in doubts), "yellow")
    if faults := report.faults():
        _section("Faults")
        screen.say(indent("\n\n".join(faults), "  "), "red")


def _section(heading: str, sentences: Iterable[str] = ()) -> None:
    screen.say()
    screen.say(heading, "bold")
    if text := " ".join(sentences):
        screen.say(f"  {text}")


def _show_shares(shares: Sequence[Share], with_intervals: bool = False) -> None:
    width = min(44, max(len(share.label) for share in shares))
    for share in shares:
        bar = ("█" * round(share.value * BAR_WIDTH)).ljust(BAR_WIDTH, "·")
        likely = f"  (likely {share.likely})" if with_intervals else ""
        screen.say(f"  {bar} {share.percent:>6} {share.part:>6,}  {share.label:<{width}}{likely}".rstrip(), wrap=False)


def _show_story(story: Story) -> None:
    screen.say("One match, as each would get it. Read it beside your rules.", "bold")
    heads = {view: f"Only {story.names[view.seat]}" if view.seat else "The room" for view in AUDIENCES}
    columns = (Column(head, overflow="fold", max_width=WIDEST_COLUMN) for head in ("Step", *heads.values()))
    table, expected = Table(*columns, box=box.SQUARE, show_lines=True), 0
    for step in map(story.step, both_ends(range(len(story)), MOST_STEPS)):
        if step.number > expected:
            table.add_row("…", f"{step.number - expected} steps are left out.")
        room, *own = (screen.printable("\n".join([told.text, *told.pictures])) for told in step.columns.values())
        table.add_row(str(step.number), "\n".join([room, *(f"! {doubt}" for doubt in step.doubts)]), *own)
        expected = step.number + 1
    screen.display(table)
    halfway = len(story) // 2
    _section(f"Its pictures after step {halfway}", ["A player who has none here sees the room's."])
    _show_side_by_side((heads[view], frame) for view, frame in story.pictures_at(halfway).items())


def _show_side_by_side(titled: Iterable[tuple[str, Frame]]) -> None:
    def boxed(title: str, frame: Frame) -> Panel:
        lines = (line for board in frame.scene.boards for line in board_text(board).plain.splitlines())
        width = max([NARROWEST_PICTURE, *map(cell_len, lines)])
        return Panel(frame_text(frame), box.SQUARE, title=title or None, width=width + len("|  |"))

    screen.display(Columns([boxed(*each) for each in titled]))
