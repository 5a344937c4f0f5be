"""The Discord bot. It carries messages to the inbox and posts from the outbox, and judges nothing."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol

import discord

from host.chat import history, incoming
from host.chat.client import PASSING_FAULTS, Client, explained, unless_refused
from host.chat.poster import Poster
from host.chat.routing import Routing
from host.errors import as_refusal
from host.outbox.storage import READ_UP_TO
from host.session import inbox
from host.session.answer import Answer
from host.session.lines.inbox_storage import Received
from host.session.lines.message_reading import queued_summary
from host.session.session import Session
from host.session.worker import SessionWorker
from rules.seats import AUDIENCES, SEATS, View

TICK_SECONDS = 1.0
MOST_SHOWN = 5
TAKEN = "✅"
IN_FLIGHT_SECONDS = 1.0
"""How long a message may take to show in its channel's history."""


class Listener(Protocol):
    """The front end that the host is looking at. It is called on the session's thread."""

    def on_answer(self, session: Session, answer: Answer) -> None: ...

    def on_news(self, session: Session, text: str, offer: str | None = None) -> None: ...

    def on_change(self, session: Session) -> None: ...


class Bot(Client):
    def __init__(self, worker: SessionWorker, routing: Routing, listener: Listener, is_auto: bool) -> None:
        super().__init__()
        self.worker, self.routing, self.listener, self.is_auto = worker, routing, listener, is_auto
        self.poster = Poster(self, worker, is_auto, self.tell)
        self.is_caught_up = False
        """Until every channel's history is in, a message could be taken out of its order."""
        self.read_until: float | None = None
        """When every channel's history was last read in full, by this computer's clock."""
        self._tried_until = 0.0
        self._is_connected, self._connections = False, 0
        self._arrived: list[discord.Message] = []
        self._changes: list[tuple[int, str | None]] = []
        self._announced: object = None
        self._last_fault = ""
        self._wakers: list[asyncio.Event] = []

    @property
    def has_connected(self) -> bool:
        return self._connections > 0

    # What Discord tells the bot. These only take note, so that the order of events is kept.

    async def on_ready(self) -> None:
        self._is_connected, self.is_caught_up = True, False
        self._connections += 1
        self.wake()

    on_resumed = on_ready

    async def on_disconnect(self) -> None:
        if self._is_connected and not self.is_closed():
            self.tell(
                "The connection to Discord was lost. The bot will catch up when it is back; meanwhile, you can paste."
            )
        self._is_connected = self.is_caught_up = False

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._is_connected:
            await self.on_ready()

    async def on_message(self, message: discord.Message) -> None:
        if message.author.id in self.routing.users.values():
            self._arrived.append(message)
            self.wake()

    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        # Discord also sends this when it adds a link's preview, which leaves the text as it was.
        if payload.message.author.id in self.routing.users.values():
            self._changes.append((payload.message_id, incoming.text_of(payload.message)))
            self.wake()

    async def on_raw_message_delete(self, payload: discord.RawMessageDeleteEvent) -> None:
        self._changes.append((payload.message_id, None))
        self.wake()

    async def on_raw_bulk_message_delete(self, payload: discord.RawBulkMessageDeleteEvent) -> None:
        self._changes += [(message_id, None) for message_id in sorted(payload.message_ids)]
        self.wake()

    # Its work. Each step answers whether it did anything.

    async def work(self) -> None:
        """Read, post and mark until cancelled. Spectators are posted to separately, so that they delay no player."""
        steps = (self.read, self.check_history, self.post, lambda: self.post([View.SPECTATOR]), self.mark)
        await asyncio.gather(*map(self._repeat, steps))

    def wake(self) -> None:
        for waker in self._wakers:
            waker.set()

    def tell(self, text: str) -> None:
        self.worker.soon(lambda session: self.listener.on_news(session, text))

    async def read(self) -> bool:
        if self._is_connected and not self.is_caught_up:
            await self._catch_up()
        messages, changes, is_caught_up = self._arrived[:], self._changes[:], self.is_caught_up
        arrived = await incoming.received_from(self, self.routing, messages)
        # Until the history is in, moving a cursor would lose the messages before these in a crash.
        cursors = {str(message.channel): message.id for message in sorted(arrived)} if is_caught_up else {}
        self.routing, has_moved = await self.worker.do(
            lambda session: self._process(session, arrived, changes, cursors, is_caught_up)
        )
        del self._arrived[: len(messages)], self._changes[: len(changes)]
        if not has_moved:
            await self.worker.do(self.listener.on_change)
        return has_moved

    async def check_history(self) -> bool:
        """Once a deadline has passed, read the history too. A connection can be dead for a while, and not show it."""

        def has_new_deadline_passed(session: Session) -> bool:
            deadlines, timekeeper = session.outbox.deadlines(), session.outbox.timekeeper
            now, last = timekeeper.now() - IN_FLIGHT_SECONDS, self._tried_until + timekeeper.offset
            return any(deadlines.has_run_out(seat, now) and not deadlines.has_run_out(seat, last) for seat in SEATS)

        if not self.is_caught_up or not await self.worker.do(has_new_deadline_passed):
            return False
        await self._read_history()
        return True

    async def post(self, audiences: Sequence[View] = AUDIENCES) -> bool:
        return self.is_caught_up and await self.poster.post_waiting(lambda: audiences if self.is_caught_up else ())

    async def mark(self) -> bool:
        """Put a tick on a message that was played. Posts go first, and a tick that is refused is not tried again."""

        def unmarked(session: Session) -> list[Received]:
            allowed = self.poster.allowed(session.outbox)
            is_posting = any(item.audience not in self.poster.failures for item in allowed)
            return [] if is_posting else session.inbox.having("taken", 1)

        if not self.is_caught_up or not (found := await self.worker.do(unmarked)):
            return False
        with unless_refused():
            await self.http.add_reaction(found[0].channel, found[0].id, TAKEN)
        await self.worker.do(lambda session: session.inbox.settle([found[0].id], "marked"))
        return True

    async def _repeat(self, step: Callable[[], Awaitable[bool]]) -> None:
        self._wakers.append(waker := asyncio.Event())
        while True:
            waker.clear()
            try:
                if await step():
                    self.wake()
                    continue
            except Exception as error:
                is_discords = isinstance(error, (discord.DiscordException, *PASSING_FAULTS))
                fault = (explained(error) if is_discords else as_refusal(error)).message
                if fault != self._last_fault:
                    self.tell(f"{fault} The bot keeps trying, and nothing is lost.")
                self._last_fault = fault
                await asyncio.sleep(TICK_SECONDS)
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(waker.wait(), TICK_SECONDS)

    async def _catch_up(self) -> None:
        connection = self._connections
        await self._read_history()
        self.is_caught_up = self._is_connected and connection == self._connections
        if self.is_caught_up:
            self._last_fault = ""
            self.tell(f"Connected to Discord as {self.user}." if connection == 1 else "Connected to Discord again.")
            self.wake()

    async def _read_history(self) -> None:
        began = await self.worker.do(lambda session: session.now())
        cursors, since = await self.worker.do(_how_far_read)
        missed = await history.read_missed(self, self.routing, cursors, since)
        for fault in missed.faults:
            self.tell(f"Messages may have been missed, as {fault}. Look in the channel, and paste any move.")
        found = await incoming.received_from(self, self.routing, missed.messages, from_history=True)
        live = await incoming.received_from(self, self.routing, self._arrived[:])
        # What arrived live comes first, since history holds only the last text of an edited message.
        await self.worker.do(lambda session: inbox.receive(session, [*live, *found], missed.cursors))
        self._changes += [(message.id, message.text) for message in found if message.edited]
        self._tried_until = began - IN_FLIGHT_SECONDS
        self.read_until = None if missed.faults else self._tried_until

    def _process(
        self,
        session: Session,
        arrived: Sequence[Received],
        changes: Sequence[tuple[int, str | None]],
        cursors: dict[str, int],
        is_caught_up: bool,
    ) -> tuple[Routing, bool]:
        """Take in what has come, and tell the host. Answers with the routing, and whether there is more to do."""
        listener = self.listener
        for news in session.catch_up():
            listener.on_news(session, news)
        new = inbox.receive(session, arrived, cursors) if arrived else []
        for told, answer in filter(None, (inbox.note_change(session, *change) for change in changes)):
            listener.on_news(session, told)
            if answer:
                listener.on_answer(session, answer)
        found = inbox.process(session, self.is_auto) if is_caught_up else inbox.Processed()
        shown = [reading.summary() for reading in found.chat]
        if found.answer:
            listener.on_answer(session, found.answer)
        elif found.waiting and self._announced != (summary := (found.waiting.message.id, found.waiting.doubt)):
            self._announced = summary
            shown.append(found.waiting.summary())
        first = found.waiting.message.id if found.waiting else None
        shown += [queued_summary(message) for message in new if first and message.id > first]
        if len(shown) > MOST_SHOWN:
            shown = [f"({len(shown) - 2} more messages are not shown.)", *shown[-2:]]
        if shown:
            listener.on_news(session, "\n".join(shown), found.offer)
        # Channels may be mended from another window, so they are read again whenever there is time.
        routing = self.routing if found.has_more else Routing.of(session.match)
        if routing.read_channels != self.routing.read_channels:
            self.is_caught_up = False
        return self.routing if routing.missing_settings() else routing, found.has_more


def _how_far_read(session: Session) -> tuple[dict[str, int], int]:
    """Each channel's cursor, and the id to start from in a channel without one.

    That is the time of the latest entry, since what came before it was pasted, or is no move.
    """
    latest = datetime.fromisoformat(session.timeline.entries[-1]["at"])
    latest += timedelta(seconds=session.outbox.timekeeper.offset)
    return session.outbox.state.get(READ_UP_TO, {}), discord.utils.time_snowflake(latest)
