"""Choosing the match to play, and the console to play it at."""

from __future__ import annotations

from pathlib import Path

from host import piped, screen
from host.desk import Desk
from matches.archive import RECORD, Archive
from rules.events import Refusal
from rules.seats import named


def serve(desk: Desk, as_json: bool) -> None:
    screen.warn(*(named(news, desk.timeline.details.names) for news in desk.read_mirror()))
    if screen.at_terminal() and not as_json:
        from host.console import run_console

        run_console(desk)
    else:
        desk.clipboard.outlives_process = True
        piped.serve(desk, as_json)


def match_to_play(archive: Archive, name: str | None) -> str:
    if name is None:
        return _only_match_in_play(archive)
    path = Path(name) / RECORD if Path(name).is_dir() else Path(name)
    if archive.holds(name) or not (path.is_file() or path.suffix):
        return name
    from matches.importing import import_file

    imported = import_file(archive, path)
    screen.warn(*imported.warnings)
    if conflict := imported.conflict(path):
        raise Refusal("stale", conflict)
    screen.warn(f"{imported.match}: {imported.status}.")
    return imported.match


def _only_match_in_play(archive: Archive) -> str:
    """Piped lines must never reach a match by a guess. A person sees which one was opened."""
    in_play = sorted(archive.summaries(*archive.filter(in_play=True), limit=50), key=lambda row: row["updated"])
    if not in_play:
        raise Refusal("usage", "No match is in play. Start one with: dmhost new")
    if len(in_play) == 1:
        return str(in_play[0]["id"])
    if screen.at_terminal():
        from host import guide

        return guide.ask_which_match(in_play[::-1])
    raise Refusal("usage", f"Several matches are in play, so name one: {', '.join(r['id'] for r in in_play[::-1])}.")
