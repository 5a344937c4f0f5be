"""Opening a match's session, and giving that to a console."""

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
from host.console import git_bash, piped, reports
from host.console.clipboard import Clipboard
from host.console.copying import copy
from host.outbox.queue import Outbox
from host.posts.dialects import checked_dialect
from host.session.answer import Answer
from host.session.session import Session
from host.settings import Settings
from matches.record.entry_types import NewFields
from matches.record.names import checked_id
from matches.store.archive import CHANNELS, Archive
from matches.store.match import Match
from rules.events import Refusal

if TYPE_CHECKING:
    from host.console.live import LiveConsole


def new_session(match: Match, settings: Settings, draws: bool = True, stamp: str = "", chat: str = "") -> Session:
    """A session on this computer's time, which can copy to its clipboard and post to webhooks."""
    session = Session(match, settings, time.time, draws, stamp, chat)
    session.delivery_commands |= {"/copy": partial(copy, Clipboard()), "/send": _send}
    session.has_channels = lambda: bool(Channels(match.archive, match.id).all())
    if settings.mirror_folder:
        from host.backups.mirror import MatchMirror

        session.mirror = MatchMirror(match, settings.mirror_folder)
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
    if script := match.timeline.now.script:
        from host.scripts.check import quick_check

        remark, faults = quick_check(script, fields["setup"])
        answer.tell(remark)
        answer.warnings += faults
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
    # These load asyncio, prompt_toolkit, discord.py and the backups' models, none of which `submit` needs.
    from host.cli import hand_overs
    from host.session.worker import SessionWorker

    secret = token.required() if with_bot else None
    with ExitStack() as closing:
        worker = closing.enter_context(SessionWorker(opened))
        worker.wait_for(hand_overs.catch_up_with_co_hosts)
        closing.callback(worker.wait_for, hand_overs.say_what_to_send_back)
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
