"""Choosing the match to play, opening its session, and giving that to a console."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from host import archives, screen
from host.chat import token
from host.chat.channels import Channels
from host.cli import new_match
from host.console import git_bash, piped, reports, wizard
from host.console.clipboard import Clipboard
from host.console.copying import copy
from host.outbox.queue import Outbox
from host.posts.dialects import checked_dialect
from host.session.answer import Answer
from host.session.session import Session
from host.settings import Settings
from matches.record.entry_types import NewFields
from matches.record.names import checked_id
from matches.store.archive import CHANNELS, RECORD, Archive
from matches.store.importing import import_file
from matches.store.match import Match
from rules.events import Refusal
from rules.seats import named

if TYPE_CHECKING:
    from host.console.live import LiveConsole


def new_session(match: Match, settings: Settings, draws: bool = True, stamp: str = "", chat: str = "") -> Session:
    """A session on this computer's time, which can copy to its clipboard and post to webhooks."""
    session = Session(match, settings, time.time, draws, stamp, chat)
    session.delivery_commands |= {"/copy": partial(copy, Clipboard()), "/send": _send}
    return session


def open_session(archive: Archive, match_id: str, draws: bool = True, chat: str | None = None) -> Session:
    match, settings = archives.open_match(archive, match_id), Settings.load(archive.folder)
    return new_session(match, settings, draws, chat=checked_dialect(chat) if chat else "")


def start_match(
    archive: Archive,
    fields: NewFields,
    match_id: str | None = None,
    draws: bool = True,
    own_seed: bool = False,
    theme: str | None = None,
) -> tuple[Session, Answer]:
    match = Match(archive, new_match.fresh_id(archive, fields["game"]) if match_id is None else checked_id(match_id))
    session = new_session(match, Settings.load(archive.folder), draws, chat=fields.get("chat", ""))
    answer = session.open(fields, theme)
    answer.warnings += new_match.setup_warnings(fields, own_seed)
    may_carry_channels = fields.get("season") and (archive.folder / CHANNELS).exists()
    if may_carry_channels and Channels(archive, match.id).carry_over():
        answer.tell(f"The season's channels are carried over. Check them: dmhost discord {match.id}")
    return session, answer


def _send(outbox: Outbox, rest: str, answer: Answer) -> None:
    from host.chat.sending import send_outbox

    send_outbox(outbox, rest, answer)


def submit_line(folder: Path | None, match_id: str, line: str, draws: bool, as_json: bool) -> int:
    """Enter one line, print its answer, and return the exit status."""
    text = git_bash.as_meant(piped.as_typed(line))
    if not text.strip():
        raise Refusal("usage", "The line is empty.")
    with archives.open_archive(folder) as archive:
        session = open_session(archive, match_id, draws)
        with piped.uninterrupted():
            answer = session.answer(text)
            reports.report(session, answer, as_json)
    return 1 if answer.refusal else 0


def serve(
    opened: AbstractContextManager[Session], as_json: bool, with_bot: bool = False, is_auto: bool = False
) -> None:
    """Run the live console, or the piped one, until the host leaves."""
    # These load asyncio, prompt_toolkit and discord.py, none of which `submit` needs.
    from host.session.worker import SessionWorker

    secret = bot_token() if with_bot else None
    with ExitStack() as closing:
        worker = closing.enter_context(SessionWorker(opened))
        worker.wait_for(_read_mirror)
        console: piped.PipedConsole | LiveConsole = piped.PipedConsole(as_json)
        if screen.at_terminal() and not as_json:
            from host.console import live

            console = live.LiveConsole()
        elif git_bash.hides_the_keyboard() and not as_json:
            screen.warn(git_bash.ADVICE)
        if secret:
            from host.chat.running import RunningBot

            closing.enter_context(RunningBot(worker, secret, console, is_auto))
        console.run(worker)


@contextmanager
def session_in(folder: Path | None, match_id: str, draws: bool, chat: str | None) -> Iterator[Session]:
    with archives.open_archive(folder) as archive:
        yield open_session(archive, match_id, draws, chat)


def bot_token() -> str:
    if found := token.find():
        return found
    raise Refusal("usage", f"The bot has no token yet. Run `dmhost discord` to set it up, or set {token.VARIABLE}.")


def _read_mirror(session: Session) -> None:
    screen.warn(*(named(news, session.timeline.details.names) for news in session.read_mirror()))


def match_to_play(archive: Archive, name: str | None) -> str:
    if name is None:
        return _only_match_in_play(archive)
    path = Path(name) / RECORD if Path(name).is_dir() else Path(name)
    if archive.holds(name) or not (path.is_file() or path.suffix):
        return name
    imported = import_file(archive, path)
    screen.warn(*imported.warnings)
    if conflict := imported.conflict(path):
        raise Refusal("stale", conflict)
    screen.warn(f"{imported.match}: {imported.status}.")
    return imported.match


def _only_match_in_play(archive: Archive) -> str:
    """The one match in play. Of several, a person is asked which, and a script is refused."""
    in_play = sorted(archive.summaries(*archive.filter(in_play=True), limit=50), key=lambda row: row["updated"])
    if not in_play:
        raise Refusal("usage", "No match is in play. Start one with: dmhost new")
    if len(in_play) == 1:
        return str(in_play[0]["id"])
    if screen.at_terminal():
        return wizard.ask_which_match(in_play[::-1])
    raise Refusal("usage", f"Several matches are in play, so name one: {', '.join(r['id'] for r in in_play[::-1])}.")
