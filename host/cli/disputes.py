"""Commands that look at one match, and change nothing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from host import archives, screen
from host.cli import consoles
from host.cli.options import ArchiveDir, AsJson, At, Live, MatchId, Theme, ViewName, switch
from host.exports.account import Account
from host.history import explain as explaining
from host.posts import pictures
from host.session.answer import Answer, answer_json
from host.session.commands.queries import HELD_BOARD
from host.session.in_memory.what_if import what_if
from host.setups.looks import look_of
from matches.replay.labels import entry_named, first_entry_named
from rules.events import Refusal
from rules.seats import View, named


def show(
    match: MatchId,
    view: ViewName = "public",
    at: At = None,
    live: Live = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show the position in the terminal."""
    with archives.open_archive(archive) as opened:
        found = archives.open_match(opened, match)
    timeline, viewer = archives.seen_at(found, at, view, live)
    hints = list(timeline.now.game.observe(viewer).hints)
    if as_json:
        answer = Answer()
        answer.tell(*hints, kind="hint")
        screen.emit(answer_json(answer, match, timeline, viewer))
        return
    from render.output import terminal

    screen.display(terminal.frame_text(pictures.bare_frame(timeline, timeline.now.position, viewer)))
    for hint in hints:
        screen.say(named(hint, timeline.details.names), "cyan")


def board(
    match: MatchId,
    view: ViewName = "public",
    at: At = None,
    bare: Annotated[bool, switch("--bare", "Leave off the footer.")] = False,
    out: Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="By default, MATCH-VIEW.png.")] = None,
    theme: Theme = None,
    live: Live = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Draw the position as a PNG."""
    with archives.open_archive(archive) as opened:
        found = archives.open_match(opened, match)
    timeline, viewer = archives.seen_at(found, at, view, live)
    path = archives.output_path(out or Path(f"{match}-{viewer.value}.png"), opened)
    if bare:
        frame = pictures.bare_frame(timeline, timeline.now.position, viewer)
    else:
        frame = pictures.full_frame(timeline, len(timeline.entries) - 1, viewer, match)
    pictures.save(frame, path, look_of(found, theme))
    if as_json:
        screen.emit({"ok": True, "match": match, "view": viewer.value, "file": str(path)})
    else:
        screen.say(str(path))


def replay(
    match: MatchId,
    view: ViewName = "public",
    first: Annotated[str, Option("--from", metavar="N", help='The first entry to show, or "turn 7".')] = "0",
    last: Annotated[str | None, Option("--to", metavar="N", help="The last; the match as it stood then.")] = None,
    step: Annotated[bool, switch("--step", "Step back and forth with the arrow keys.")] = False,
    live: Live = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Tell the match, turn by turn. With --as host, it has entry numbers, raw lines, refusals and notes."""
    from host.console import replay_steps

    with archives.open_archive(archive) as opened:
        found = archives.open_match(opened, match, allow_text_only=True)
    viewer = archives.chosen_view(found.timeline, view, live)
    is_to_the_end = last is None or (last.isdecimal() and int(last[:12]) >= len(found.timeline.entries))
    account = Account(match, found.timeline, viewer, None if is_to_the_end else entry_named(found.timeline, last or ""))
    start = first_entry_named(found.timeline, first)
    account.turns = [turn for turn in account.turns if turn.number >= start]
    if as_json:
        data = account.data()
        if viewer.seat:
            # An export leaves these out, since it holds no raw lines.
            data["turns"] = [
                row | {"sent": turn.sent or None} for row, turn in zip(data["turns"], account.turns, strict=True)
            ]
        screen.emit({"ok": True, "match": match, **data})
    elif step and account.turns:
        if not screen.at_terminal():
            raise Refusal("usage", "--step needs a terminal.")
        replay_steps.step_through(account.timeline, account.turns, viewer)
    else:
        screen.say(account.heading, "bold")
        screen.say(f"{account.about}\n", "dim")
        for turn in account.turns:
            replay_steps.say_turn(turn, viewer)
        screen.say(f"\n{account.result}", "bold")


def explain(
    match: MatchId,
    which: Annotated[str, Argument(metavar="N", help="""A step's label, such as "turn 7", or an entry's number.""")],
    view: ViewName = "public",
    instead: Annotated[str | None, Option(metavar="LINE", help="What this line would have done in its place.")] = None,
    out: Annotated[Path | None, Option("-o", "--out", metavar="DIR", help="Write the pictures here.")] = None,
    live: Live = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Say why an entry came out as it did: the line, its reading, the rule, the working, and pictures."""
    with archives.open_archive(archive) as opened:
        session = consoles.open_session(opened, match)
        is_board_held = session.outbox.holds_board()
    timeline, viewer = session.timeline, archives.chosen_view(session.timeline, view, live)
    entry = entry_named(timeline, which)
    other = what_if(timeline, entry, instead, viewer) if instead else None
    found = other.explanation if other else explaining.explain(session.match, entry, viewer)
    if is_board_held and viewer is not View.HOST:
        found.frames.clear()
        screen.warn(HELD_BOARD)
    paths = explaining.save_frames(session.match, entry, viewer, found, out and out.absolute())
    text = session.outbox.dialect.whole(found.post(timeline))
    remarks = [named(remark, timeline.details.names) for remark in other.remarks] if other else []
    if as_json:
        later = {key: getattr(other, key) for key in ("accepted", "survive", "altered", "breaks")} if other else None
        images = {when: str(path) for when, path in paths.items()}
        answer = {"text": text, "images": images, "instead": later, "host": "\n".join(remarks)}
        screen.emit({"ok": True, "match": match, "entry": entry, **found.data(timeline), **answer})
        return
    screen.say(f"{text}\n")
    screen.say("\n".join(remarks + [f"Picture, {when}: {path}" for when, path in paths.items()]), "cyan")
