"""Commands that look at one match, and change nothing."""

from pathlib import Path
from typing import Annotated

from typer import Option

from host import opening, screen
from host.commands.options import ArchiveDir, AsJson, At, Live, MatchId, ViewName


def show(
    match: MatchId,
    view: ViewName = "public",
    at: At = None,
    live: Live = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show the position in the terminal."""
    from host import pictures
    from host.answer import Answer, answer_json
    from rules.seats import View, named

    with opening.open_archive(archive) as opened:
        found = opening.open_match(opened, match)
    timeline, viewer = opening.timeline_at(found, at), opening.chosen_view(found.timeline, view, live)
    hints = list(timeline.now.game.hints()) if viewer is View.HOST else []
    if as_json:
        screen.emit(answer_json(Answer(remarks=hints), match, timeline, viewer))
        return
    from render import terminal

    screen.display(terminal.show(pictures.bare_frame(timeline, timeline.now.position, viewer)))
    for hint in hints:
        screen.say(named(hint, timeline.details.names), "cyan")


def board(
    match: MatchId,
    view: ViewName = "public",
    at: At = None,
    bare: Annotated[bool, Option("--bare", help="Leave off the footer.")] = False,
    out: Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="By default, MATCH-VIEW.png.")] = None,
    live: Live = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Draw the position as a PNG."""
    from host import pictures

    with opening.open_archive(archive) as opened:
        found = opening.open_match(opened, match)
    timeline, viewer = opening.timeline_at(found, at), opening.chosen_view(found.timeline, view, live)
    path = opening.output_path(out or Path(f"{match}-{viewer.value}.png"), opened)
    if bare:
        pictures.save(pictures.bare_frame(timeline, timeline.now.position, viewer), path)
    else:
        pictures.save(pictures.full_frame(timeline, len(timeline.entries) - 1, viewer, match), path)
    if as_json:
        screen.emit({"ok": True, "match": match, "view": viewer.value, "file": str(path)})
    else:
        screen.say(str(path))
