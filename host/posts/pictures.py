"""Which viewers get a picture of an entry, and what is on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matches.files.text_files import write_atomically
from matches.record.entries import shown_receipt
from matches.record.entry_types import Entry, is_correction
from matches.replay.corrections import board_for, has_private_news
from matches.replay.timeline import Position, Timeline
from matches.views.disclosure import Disclosure
from matches.views.skipped import tellable_events
from render.theme.look import DEFAULT, Look
from rules import catalogue
from rules.events import heard
from rules.frame import Frame, frame
from rules.game import Prompt
from rules.scene import Sheet
from rules.seats import AUDIENCES, View, named
from rules.wording import duration

EXAMPLE = "EXAMPLE"


def viewers_of(timeline: Timeline, number: int, audiences: Sequence[View] = AUDIENCES) -> list[View]:
    """The audiences whose picture changed with this entry. A player counts only if they see more than the room."""
    after = timeline.moments[number].position
    before = timeline.moments[number - 1].position if number else None
    if before is after:
        return []
    is_start_or_end = before is None or before.game.outcome != after.game.outcome
    boards = {view: board for view in audiences if (board := board_for(after, view))}
    return [view for view in boards if is_start_or_end or (before and board_for(before, view) != boards[view])]


def band_for(view: View) -> str:
    if view.seat:
        return f"ONLY FOR {view.seat}"
    return {View.HOST: "HOST ONLY: DO NOT POST", View.SPECTATOR: "SPECTATORS: NOT FOR THE PLAYERS"}.get(view, "")


def bare_frame(timeline: Timeline, position: Position, view: View) -> Frame:
    """A viewer's picture of a position, without a footer."""
    title = catalogue.page(timeline.game_id).title
    latest = [event for event in tellable_events(timeline, position.last_heard(view), view) if not event.quiet]
    played = position.turn_shown(view)
    shown = frame(position.game, position.scene(view), title, timeline.details.names, latest, played)
    is_for_everyone = view is View.SPECTATOR and timeline.entries[-1]["over"]
    return shown if is_for_everyone else replace(shown, band=band_for(view))


def full_frame(timeline: Timeline, number: int, view: View, match_id: str, stamp: str = "") -> Frame:
    """The board after an entry, with its footer."""
    entry = timeline.entries[_last_seen(timeline, number, view)]
    shown = _with_footer(timeline, timeline.moments[number].position, view, entry, match_id, stamp)
    if entry["kind"] in ("undo", "fix") and Disclosure(timeline.until(number), view).correction(entry["entry"]):
        shown = replace(shown, scene=replace(shown.scene, caption=f"Corrected board. {shown.scene.caption}"))
    return shown


def passing_positions(timeline: Timeline, number: int, view: View) -> list[Position]:
    """The tables that a script posted on its way through that entry. A correction posts none.

    A player gets one of their own only if it shows a secret that neither their last picture nor their next does.
    """
    position = timeline.moments[number].position
    if position.entry != number or is_correction(timeline.entries[number]):
        return []
    found = [
        Position(position.before, position.line, game, position.events[: at + 1])
        for at, event in enumerate(position.events)
        for game in event.boards
    ]

    def is_needed(passing: Position) -> bool:
        others = filter(None, (position.before, position))
        return bool(board_for(passing, view)) and all(has_private_news(each, passing, view) for each in others)

    return found if view.seat is None else list(filter(is_needed, found))


def frame_of(timeline: Timeline, position: Position, view: View, match_id: str, stamp: str = "") -> Frame:
    """The board after a line that stands, with its footer."""
    number = next((p.line.entry for p in position.backwards() if p.line and heard(p.events, view)), 0)
    return _with_footer(timeline, position, view, timeline.entries[number], match_id, stamp)


def _with_footer(timeline: Timeline, position: Position, view: View, entry: Entry, match_id: str, stamp: str) -> Frame:
    bare = bare_frame(timeline, position, view)
    return replace(
        bare,
        band=" · ".join(filter(None, (stamp, bare.band))),
        footer=f"{match_id} · {named(bare.scene.label, bare.names)}",
        receipt=shown_receipt(entry),
        time_allowed=_time_allowed(position),
    )


def _time_allowed(position: Position) -> str:
    prompts = position.game.waiting()
    if any(prompt.same_clock and prompt.seconds for prompt in prompts.values()):
        return "still running"
    limits = {seat: _limit_of(prompt) for seat, prompt in prompts.items() if prompt.seconds}
    if len(set(limits.values())) > 1:
        return ", ".join(f"{seat} {limit}" for seat, limit in limits.items())
    return next(iter(limits.values()), "")


def _limit_of(prompt: Prompt) -> str:
    free = (prompt.seconds or 0) - prompt.bank
    return f"{duration(free)} + reserve" if free and prompt.bank else duration(free + prompt.bank)


def png_of(shown: Frame, look: Look = DEFAULT) -> bytes:
    from render.layout import picture
    from render.output import png_file

    return png_file.png(picture.paint(shown, look))


def png_of_sheet(sheet: Sheet, band: str = "", look: Look = DEFAULT) -> bytes:
    from render.layout import picture
    from render.output import png_file

    return png_file.png(picture.paint_sheet(sheet, band, look))


def save(shown: Frame, path: Path, look: Look) -> None:
    write_atomically(path, png_of(shown, look))


def post_in(path: Path) -> str:
    from render.output import png_file

    return png_file.post_in(path)


def _last_seen(timeline: Timeline, number: int, view: View) -> int:
    """The latest entry that the viewer heard of. A later one's receipt in the footer would give that entry away."""

    def seen(entry: int) -> bool:
        audiences = (View(event.get("to", "public")) for event in timeline.entries[entry].get("events", ()))
        return view is View.HOST or any(map(view.hears, audiences))

    return next((entry for entry in range(number, 0, -1) if seen(entry)), 0)
