"""The bot's posting: each item reaches its channel exactly once, through any fault."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Sequence
from io import BytesIO

import discord

from host.chat import checks, webhooks
from host.chat.channels import Channels
from host.chat.checks import Channel, Plan
from host.chat.client import PASSING_FAULTS
from host.outbox.outgoing import NotPosted, OutgoingMessage, grouped, names_of, pack
from host.session.parse import time_of_id
from host.session.session import Session
from host.session.worker import SessionWorker
from matches.host_state import Item
from rules.events import Refusal
from rules.seats import View

RETRY_SECONDS = (0.5, 1, 2, 5, 10, 30)
WATCH_SECONDS = 0.2
LOOKS_BACK = 200


class Poster:
    def __init__(
        self, client: discord.Client, worker: SessionWorker, is_auto: bool, tell: Callable[[str], None]
    ) -> None:
        self._client, self._worker, self._is_auto, self._tell = client, worker, is_auto, tell
        self.released = 0
        """The host has asked for every item up to this id to be posted."""
        self.failures: dict[View, str] = {}
        self._tries: dict[View, int] = {}
        self._not_before: dict[View, float] = {}

    def try_again_now(self) -> None:
        self._not_before.clear()

    def allowed(self, session: Session) -> list[Item]:
        """The post that ends the match always waits for the host."""
        is_over, last = session.timeline.now.game.outcome is not None, session.timeline.now.position.line
        ending = last.entry if last and is_over else None

        def is_allowed(item: Item) -> bool:
            is_free = self._is_auto and (ending is None or 0 <= item.entry < ending)
            return is_free or item.id <= self.released or session.outbox.is_claimed(item)

        return [item for item in session.outbox.due() if is_allowed(item)]

    async def post_next(self, plan: Plan, audiences: Sequence[View]) -> bool:
        """Post one message to one of these audiences. False if there is none to try."""
        now = time.monotonic()
        ready = [view for view in audiences if self._not_before.get(view, 0) <= now]
        try:
            found = await self._worker.do(lambda session: self._next(session, plan, ready))
        except _Unpacked as fault:
            self._failed(fault.items, fault.why)
            return True
        if found:
            await self._deliver(plan, *found)
        return found is not None

    def _next(
        self, session: Session, plan: Plan, ready: Sequence[View]
    ) -> tuple[OutgoingMessage, bool, dict[str, int]] | None:
        items = next(grouped([item for item in self.allowed(session) if item.audience in ready]), None)
        if items is None:
            return None
        outbox = session.outbox
        try:
            parcel = pack(outbox, items, plan.users)
        except (NotPosted, Refusal) as fault:
            raise _Unpacked(items, str(fault)) from None
        was_tried = any(map(outbox.is_claimed, items))
        outbox.claim(items)
        return parcel, was_tried, outbox.state.get("posted up to", {})

    async def _deliver(self, plan: Plan, parcel: OutgoingMessage, was_tried: bool, latest: dict[str, int]) -> None:
        try:
            where = plan.place_for(parcel.audience)
            if isinstance(where, int):
                channel = checks.channel_for(self._client, where)
                sending = asyncio.ensure_future(self._send(channel, plan, parcel, was_tried, latest.get(str(where))))
                message_id = await self._unless_dropped(sending, parcel)
                posted, latest = (time_of_id(message_id), {str(where): message_id}) if message_id else (None, {})
                if message_id is None:
                    return
            elif was_tried and parcel.items[0].id > self.released:
                raise NotPosted(f"it may have arrived already: {webhooks.LOOK_FIRST}, or /send it", True)
            else:
                await webhooks.require_apart(plan.places)
                posted, latest = await webhooks.post(where, parcel), {}
        except (NotPosted, Refusal, discord.HTTPException, discord.RateLimited, *PASSING_FAULTS) as error:
            fault = self._as_not_posted(error, plan, parcel)
            if fault.may_have_arrived and isinstance(plan.places.get(parcel.audience), str):
                # A webhook's post cannot be looked for, so only the host may have it sent again.
                self.released = min(self.released, parcel.items[0].id - 1)
            await self._worker.do(lambda session: _after_failure(session, parcel, fault, was_tried))
            self._failed(parcel.items, str(fault))
            return
        await self._worker.do(lambda session: _after_post(session, parcel, posted, latest))
        self._tries.pop(parcel.audience, None)
        if self.failures.pop(parcel.audience, None):
            self._tell(f"Posted after all: {names_of(parcel.items)}.")

    async def _send(
        self, channel: Channel, plan: Plan, parcel: OutgoingMessage, was_tried: bool, after: int | None
    ) -> int:
        # A nonce is remembered for only a few minutes, so the channel itself is asked first.
        if was_tried and (earlier := await self._find(channel, parcel, after)):
            return earlier
        await checks.require_hidden(channel, parcel.audience, plan)
        files = [discord.File(BytesIO(parcel.picture), parcel.file_name)] if parcel.picture else []
        users = [discord.Object(user) for user in parcel.pings]
        pings = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
        sent = await channel.send(parcel.text + parcel.extras, files=files, nonce=parcel.nonce, allowed_mentions=pings)
        return sent.id

    async def _find(self, channel: Channel, parcel: OutgoingMessage, after: int | None) -> int | None:
        if not channel.permissions_for(channel.guild.me).read_message_history:
            raise NotPosted(f"the bot cannot look whether it arrived. {checks.lacking(channel)}", may_have_arrived=True)
        history = (
            channel.history(limit=None, after=discord.Object(after)) if after else channel.history(limit=LOOKS_BACK)
        )
        async for message in history:
            if message.author.id != channel.guild.me.id:
                continue
            if parcel.picture and parcel.file_name in (attachment.filename for attachment in message.attachments):
                return message.id
            if not parcel.picture and message.content.startswith(parcel.text.strip()):
                return message.id
        return None

    async def _unless_dropped(self, sending: asyncio.Future[int], parcel: OutgoingMessage) -> int | None:
        """While Discord makes the bot wait, the host may paste the item or take its entry back."""
        try:
            while not (await asyncio.wait([sending], timeout=WATCH_SECONDS))[0]:
                if not await self._worker.do(lambda session: session.outbox.is_waiting(parcel.items[0])):
                    return None
            return sending.result()
        finally:
            sending.cancel()

    def _as_not_posted(self, error: BaseException, plan: Plan, parcel: OutgoingMessage) -> NotPosted:
        if isinstance(error, NotPosted | Refusal):
            return error if isinstance(error, NotPosted) else NotPosted(error.message)
        if isinstance(error, discord.RateLimited):
            return NotPosted(f"Discord asks for a pause of {error.retry_after:.0f} seconds")
        if isinstance(error, PASSING_FAULTS) or not isinstance(error, discord.HTTPException):
            return NotPosted("Discord did not answer. The bot will try again", may_have_arrived=True)
        channel = self._client.get_channel(int(plan.places[parcel.audience]))
        advice = checks.lacking(channel) if isinstance(channel, Channel) else ""
        if isinstance(error, discord.NotFound):
            advice = "Set another channel with `dmhost channel`"
        return NotPosted(f"Discord answered {error.status} ({error.text[:200]}). {advice}".strip())

    def _failed(self, items: Sequence[Item], why: str) -> None:
        audience, why = items[0].audience, why.rstrip(". ")
        tries = self._tries[audience] = self._tries.get(audience, 0) + 1
        self._not_before[audience] = time.monotonic() + RETRY_SECONDS[min(tries, len(RETRY_SECONDS)) - 1]
        if self.failures.get(audience) != why:
            self._tell(
                f"Not posted: {names_of(items)}, as {why}. It is still in the outbox, and can be pasted by hand."
            )
        self.failures[audience] = why


class _Unpacked(Exception):
    def __init__(self, items: Sequence[Item], why: str) -> None:
        self.items, self.why = items, why


def _after_post(session: Session, parcel: OutgoingMessage, posted: float | None, latest: dict[str, int]) -> None:
    with session.match.archive.db.writing():
        session.outbox.finish(parcel.items, posted=posted)
        session.outbox.state.set("posted up to", session.outbox.state.get("posted up to", {}) | latest)


def _after_failure(session: Session, parcel: OutgoingMessage, fault: NotPosted, was_tried: bool) -> None:
    if not (fault.may_have_arrived or was_tried):
        session.outbox.unclaim(parcel.items)
    if fault.is_gone:
        Channels(session.match.archive, session.match.id).set(parcel.audience, None)
