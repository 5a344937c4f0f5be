"""A playtest's report in the terminal. The match comes first, so that the figures stay on the screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from textwrap import indent

from rich import box
from rich.table import Column, Table

from host import screen
from host.playtest.figures import Share
from host.playtest.page import both_ends
from host.playtest.report import Report
from host.playtest.story import Story
from host.posts import pictures
from render.output.terminal import frame_text
from rules.seats import AUDIENCES, View

MOST_STEPS = 40
BAR_WIDTH = 20
WIDEST_COLUMN = 50


def show(report: Report) -> None:
    if report.story:
        _show_story(report.story)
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
    heads = [f"Only {story.names[view.seat]}" if view.seat else "The room" for view in AUDIENCES]
    columns = (Column(head, overflow="fold", max_width=WIDEST_COLUMN) for head in ("Step", *heads))
    table, expected = Table(*columns, box=box.SQUARE, show_lines=True), 0
    for step in map(story.step, both_ends(range(len(story)), MOST_STEPS)):
        if step.number > expected:
            table.add_row("…", f"{step.number - expected} steps are left out.")
        room, *own = (screen.printable("\n".join([told.text, *told.pictures])) for told in step.columns.values())
        table.add_row(str(step.number), "\n".join([room, *(f"! {doubt}" for doubt in step.doubts)]), *own)
        expected = step.number + 1
    screen.display(table)
    last = pictures.bare_frame(story.timeline, story.timeline.now.position, View.HOST)
    screen.display(frame_text(replace(last, band="", scene=replace(last.scene, caption=""))))
