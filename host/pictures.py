"""Which viewers get a picture of an entry, and what is on it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from host.posts import AUDIENCES
from matches.entries import shown_receipt
from matches.textfiles import write_whole
from matches.timeline import Position, Timeline
from rules import catalogue
from rules.frame import Frame, frame
from rules.seats import View

EXAMPLE = "EXAMPLE"


def viewers_of(timeline: Timeline, number: int) -> list[View]:
    """Those whose view changed with this entry: the public, and a player who sees more than the public does."""
    after = timeline.moments[number].position
    before = timeline.moments[number - 1].position if number else None
    if before is after:
        return []
    scenes = {view: after.game.scene(view) for view in AUDIENCES}

    def changed(view: View) -> bool:
        if before is None or before.game.outcome != after.game.outcome:
            return True
        return before.latest(view) != after.latest(view) or before.game.scene(view) != scenes[view]

    return [v for v in AUDIENCES if (v is View.PUBLIC or scenes[v] != scenes[View.PUBLIC]) and changed(v)]


def band_for(view: View) -> str:
    if view.seat:
        return f"ONLY FOR {view.seat}"
    return {View.HOST: "HOST ONLY: DO NOT POST", View.SPECTATOR: "SPECTATORS: NOT FOR THE PLAYERS"}.get(view, "")


def bare_frame(timeline: Timeline, position: Position, view: View) -> Frame:
    title = catalogue.page(timeline.game_id).title
    shown = frame(position.game, view, title, timeline.details.names, position.latest(view))
    is_for_everyone = view is View.SPECTATOR and timeline.entries[-1]["over"]
    return shown if is_for_everyone else replace(shown, band=band_for(view))


def full_frame(timeline: Timeline, number: int, view: View, match_id: str, stamp: str = "") -> Frame:
    bare = bare_frame(timeline, timeline.moments[number].position, view)
    entry = timeline.entries[_last_seen(timeline, number, view)]
    receipt = shown_receipt(entry)
    if entry["kind"] in ("undo", "fix"):
        bare = replace(bare, scene=replace(bare.scene, caption=f"Corrected board. {bare.scene.caption}"))
    band = " · ".join(filter(None, (stamp, bare.band)))
    return replace(bare, band=band, footer=f"{match_id} · {bare.scene.label} · receipt {receipt}")


def png_of(shown: Frame) -> bytes:
    from render import picture

    return picture.png(picture.paint(shown))


def save(shown: Frame, path: Path) -> None:
    write_whole(path, png_of(shown))


def _last_seen(timeline: Timeline, number: int, view: View) -> int:
    """A receipt that changed between two posts would tell of an entry that this viewer may not know of."""

    def seen(entry: int) -> bool:
        audiences = (View(event.get("to", "public")) for event in timeline.entries[entry].get("events", ()))
        return view is View.HOST or any(map(view.hears, audiences))

    return next((entry for entry in range(number, 0, -1) if seen(entry)), 0)
