"""Choosing the match to play, which may come in a file, and what a console says on taking it over and on leaving."""

from collections.abc import Collection
from pathlib import Path
from textwrap import indent

from host import screen
from host.backups import hand_over
from host.backups.restoring import BARE_RECORD, Options
from host.backups.sources import MANIFEST
from host.cli.backups import take_in
from host.console import wizard
from host.errors import as_refusal
from host.outbox.queue import HISTORY_IS_UNKNOWN, destination
from host.posts.texts import last_steps_posts
from host.session.session import Session
from matches.store.archive import RECORD, Archive
from rules.events import Refusal
from rules.seats import named


def catch_up_with_co_hosts(session: Session) -> None:
    screen.warn(*(named(news, session.timeline.details.names) for news in session.read_mirror()))
    if session.outbox.is_history_unknown() and not session.outbox.stamp:
        screen.warn(HISTORY_IS_UNKNOWN, "These are the last step's posts. /post last puts them in the outbox.")
        for audience, post in last_steps_posts(session.timeline).items():
            where = named(destination(audience), session.timeline.details.names)
            screen.warn(f"{where}\n{indent(session.outbox.dialect.whole(post), '  ')}")


def say_what_to_send_back(session: Session) -> None:
    try:
        path = hand_over.file_to_send_back(session.match)
    except (OSError, Refusal) as error:
        again = f"dmhost backup {session.match.id} -o FILE"
        screen.warn(f"{as_refusal(error).message} To hand the match back, send the file that this writes: {again}")
        return
    if path:
        screen.warn(f"To hand the match back, send this file, and not the one that you were sent: {path}")


def match_to_play(archive: Archive, name: str | None, as_json: bool) -> str:
    """The match that is named, or that a backup or a record holds."""
    if name is None:
        return _only_match_in_play(archive)
    path = Path(name)
    is_file = path.is_file() or path.suffix or (path / RECORD).is_file() or (path / MANIFEST).is_file()
    if archive.holds(name) or not is_file:
        return name
    report = take_in(archive, path, Options(is_to_play=True), as_json)
    if report.errors:
        raise Refusal("stale", "\n".join(report.errors))
    for each in report.matches:
        screen.warn(f"{each.match}: {each.status}.", *(told for told in each.warnings if told != BARE_RECORD))
    screen.warn(*report.notes)
    ids = [each.match for each in report.matches]
    return ids[0] if len(ids) == 1 else _only_match_in_play(archive, ids)


def _only_match_in_play(archive: Archive, among: Collection[str] | None = None) -> str:
    """The one match in play. Of several, a person is asked which, and a script is refused."""
    rows = [row for row in archive.summaries(*archive.filter(in_play=True)) if among is None or row["id"] in among]
    in_play = sorted(rows[:50], key=lambda row: row["updated"])
    if not in_play:
        raise Refusal("usage", "No match is in play. Start one with: dmhost new")
    if len(in_play) == 1:
        return str(in_play[0]["id"])
    if screen.at_terminal():
        return wizard.ask_which_match(in_play[::-1])
    raise Refusal("usage", f"Several matches are in play, so name one: {', '.join(r['id'] for r in in_play[::-1])}.")
