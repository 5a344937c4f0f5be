"""What the desk's pages share: the archive, the open matches, the pictures and the keys."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from aiohttp import web

from host import archives
from host.session.answer import Answer
from host.session.session import Session
from host.session.worker import SessionWorker
from host.web.discord_side import Discord
from host.web.kept import Kept
from host.web.open_match import OpenMatch
from host.web.picture_cache import PictureCache
from host.web.trying import Practices, RunningPlaytest
from matches.record.entry_types import NewFields
from matches.record.names import checked_id
from matches.store.archive import Archive
from render.theme.look import Look

T = TypeVar("T")


class Watcher(NamedTuple):
    match: str
    update: Callable[[], Awaitable[None]]


@dataclass
class Desk:
    folder: Path
    session_in: Callable[[str], AbstractContextManager[Session]]
    start_match: Callable[[Archive, NewFields, str | None, bool], tuple[Session, Answer]]
    """The last says whether it draws pictures."""
    open_session: Callable[[Archive, str], Session]
    """One that draws nothing, for work on the archive's own thread, such as renaming a person in every match."""
    discord: Discord
    closing: ExitStack
    kept: Kept
    picture_cache: PictureCache = field(default_factory=PictureCache)
    matches: dict[str, OpenMatch] = field(default_factory=dict)
    sockets: dict[web.WebSocketResponse, Watcher] = field(default_factory=dict)
    look_drafts: dict[str, Look] = field(default_factory=dict)
    practices: Practices = field(default_factory=Practices)
    playtest: RunningPlaytest | None = None
    one_change_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while a file of the archive, such as that of its people, is read, changed and written again."""
    _opening: asyncio.Lock = field(default_factory=asyncio.Lock)

    def open(self, match_id: str) -> OpenMatch:
        opened = OpenMatch(self.closing.enter_context(SessionWorker(self.session_in(checked_id(match_id)))))
        opened.worker.wait_for(Session.copy_by_hand)
        opened.worker.wait_for(opened.catch_up)
        self.matches[match_id] = opened
        return opened

    def start_without_pictures(self, archive: Archive, fields: NewFields, match_id: str) -> tuple[Session, Answer]:
        return self.start_match(archive, fields, match_id, False)

    def start_bot(self, match_id: str, is_auto: bool) -> None:
        """The match must be open. It waits until the bot has connected, or has been refused."""
        opened = self.matches[match_id]
        with opened.changing_bot:
            if opened.bot is None:
                with ExitStack() as running:
                    running.enter_context(self.discord.bot(opened.worker, opened, is_auto))
                    opened.bot, opened.is_auto = running.pop_all(), is_auto
                self.closing.callback(opened.stop_bot)

    async def match(self, match_id: str) -> OpenMatch:
        async with self._opening:
            return self.matches.get(match_id) or await asyncio.to_thread(self.open, match_id)

    async def in_archive(self, work: Callable[[Archive], T]) -> T:
        """Long work has a connection and a thread of its own, and holds up no match."""

        def whole() -> T:
            with archives.open_archive(self.folder, whole=True) as archive:
                return work(archive)

        return await asyncio.to_thread(whole)


DESK = web.AppKey("desk", Desk)
