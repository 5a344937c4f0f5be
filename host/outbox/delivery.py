"""The one loop that posts the outbox: it claims a message, checks who would see it, posts it and settles it.

It has no network of its own. The bot and webhooks are its transports.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from math import ceil
from typing import NamedTuple, Protocol, TypeVar

from host.outbox.outgoing import NotPosted, OutgoingMessage, grouped, pack
from host.outbox.queue import MISLEADING_COUNTDOWN, Outbox
from host.outbox.storage import POSTED_UP_TO
from host.posts.dialects import Block
from matches.store.match_values import TOLD_TO_LOOK
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.seats import Seat, View

T = TypeVar("T")

WATCH_SECONDS = 0.2
LOOK_FIRST = "First look in the channel. Then /skip whatever did arrive, and /send the rest"

_WRITTEN = "clock when written"
"""By audience: when the last message that may have reached it was written, by this computer's clock."""


class Posted(NamedTuple):
    at: float | None
    """The message's time by the chat's own clock, if the chat gave it."""
    last_posts: Mapping[str, int]
    """Its id, by its channel's, so that a later search need look no further back."""


class Transport(Protocol):
    """The way to one audience's channel. Its methods raise NotPosted."""

    can_search: bool
    """Whether `find` can tell that a message did not arrive."""
    users: Mapping[Seat, int]
    """The players that a prompt may ping."""

    async def find(self, message: OutgoingMessage, last_posts: Mapping[str, int]) -> Posted | None: ...

    async def check_audience(self) -> None:
        """Raise unless the channel is known to be hidden from those who must not see it."""

    async def post(self, message: OutgoingMessage) -> Posted: ...


class OutboxAccess(Protocol):
    """Does some work on the thread that owns the outbox."""

    def __call__(self, work: Callable[[Outbox], T], /) -> Awaitable[T]: ...


class DeliveryAttempt(NamedTuple):
    items: Sequence[OutboxItem]
    fault: str = ""
    """Why they were not posted, if they were not."""
    host_must_look: bool = False
    """Whether they may have arrived, and only the host can find out."""

    @property
    def audience(self) -> View:
        return self.items[0].audience


class _Claim(NamedTuple):
    message: OutgoingMessage
    transport: Transport
    was_tried: bool
    """Whether it had been claimed before, and so may have arrived."""
    last_posts: Mapping[str, int]
    is_shared: bool
    """Whether another copy of the match has it too, and may have posted it since."""


class Delivery:
    def __init__(self, with_outbox: OutboxAccess, transport_for: Callable[[Outbox, View], Transport]) -> None:
        self._with_outbox, self._transport_for = with_outbox, transport_for
        self._may_resend: set[int] = set()

    def allow_resending(self, outbox: Outbox) -> None:
        """The host has said `/send`, so what they were told to look for may be posted once more."""
        self._may_resend = set(outbox.state.get(TOLD_TO_LOOK, []))

    async def run(self, wanted: Callable[[Outbox], Sequence[OutboxItem]]) -> AsyncIterator[DeliveryAttempt]:
        """Post the wanted items in order. After a failure that audience's later items wait, to keep their order."""
        failed: set[View] = set()
        while found := await self._with_outbox(partial(self._claim_next, wanted, failed)):
            attempt = await self._deliver(found) if isinstance(found, _Claim) else found
            if attempt is None:
                continue
            if attempt.fault:
                failed.add(attempt.audience)
            yield attempt

    def _claim_next(
        self, wanted: Callable[[Outbox], Sequence[OutboxItem]], failed: set[View], outbox: Outbox
    ) -> _Claim | DeliveryAttempt | None:
        def next_items() -> list[OutboxItem]:
            items = next(grouped([item for item in wanted(outbox) if item.audience not in failed]), [])
            # A retry must be the very message that was tried, or it could not be found.
            return list(takewhile(lambda item: outbox.is_claimed(item) == outbox.is_claimed(items[0]), items))

        if not next_items():
            return None
        # Another window may be posting too, so the items are chosen and claimed under the write lock.
        with outbox.match.archive.db.writing():
            if not (items := next_items()):
                return None
            try:
                transport = self._transport_for(outbox, items[0].audience)
                message = pack(outbox, items, transport.users)
            except (NotPosted, Refusal) as fault:
                return DeliveryAttempt(items, str(fault).rstrip("."))
            was_tried = outbox.is_claimed(items[0])
            if not was_tried:
                outbox.claim(items)
                _note_written(message, outbox)
            is_shared = items[0].id in outbox.state.first_ids()
            return _Claim(message, transport, was_tried, outbox.state.get(POSTED_UP_TO, {}), is_shared)

    async def _deliver(self, claim: _Claim) -> DeliveryAttempt | None:
        """Answers with None if the message left the outbox some other way before it could be posted."""
        items = claim.message.items
        try:
            posted = await self._while_waiting(items[0], self._post_once(claim))
        except NotPosted as fault:
            if not (fault.may_have_arrived or claim.was_tried):
                await self._with_outbox(lambda outbox: outbox.unclaim(items))
            if fault.may_have_arrived and not claim.transport.can_search:
                return DeliveryAttempt(items, f"{fault}. {LOOK_FIRST}", host_must_look=True)
            return DeliveryAttempt(items, str(fault))
        if posted is None:
            return None
        await self._with_outbox(partial(_settle, claim.message, posted))
        return DeliveryAttempt(items)

    async def _post_once(self, claim: _Claim) -> Posted | None:
        message, transport = claim.message, claim.transport
        if (claim.was_tried or claim.is_shared) and (earlier := await transport.find(message, claim.last_posts)):
            return earlier
        if claim.was_tried and not transport.can_search and message.items[0].id not in self._may_resend:
            raise NotPosted("it may have arrived already", may_have_arrived=True)
        await transport.check_audience()
        if not await self._with_outbox(partial(self._begin_post, claim)):
            return None
        return await transport.post(message)

    def _begin_post(self, claim: _Claim, outbox: Outbox) -> bool:
        """Use up the host's leave to resend. False if an item left the outbox during the check."""
        items = claim.message.items
        if not all(map(outbox.is_waiting, items)):
            if not claim.was_tried:
                outbox.unclaim(items)
            return False
        if claim.was_tried:
            _note_written(claim.message, outbox)
        ids, warned = {item.id for item in items}, set(outbox.state.get(TOLD_TO_LOOK, []))
        self._may_resend -= ids
        if ids & warned:
            outbox.state.set(TOLD_TO_LOOK, sorted(warned - ids))
        return True

    async def _while_waiting(self, item: OutboxItem, posting: Awaitable[Posted | None]) -> Posted | None:
        """Give up a slow post if the host meanwhile pastes the item, or takes its entry back."""
        task = asyncio.ensure_future(posting)
        try:
            while not (await asyncio.wait([task], timeout=WATCH_SECONDS))[0]:
                if not await self._with_outbox(lambda outbox: outbox.is_waiting(item)) and not task.done():
                    return None
            return task.result()
        finally:
            task.cancel()


def note_host_was_told(attempt: DeliveryAttempt, outbox: Outbox) -> None:
    """Remember that the host has been told to look for these items, so that their next `/send` may post them."""
    if attempt.host_must_look:
        warned = set(outbox.state.get(TOLD_TO_LOOK, []))
        if new := {item.id for item in attempt.items} - warned:
            outbox.state.set(TOLD_TO_LOOK, sorted(warned | new))


def _note_written(message: OutgoingMessage, outbox: Outbox) -> None:
    outbox.state.set(_WRITTEN, outbox.state.get(_WRITTEN, {}) | {message.audience.value: message.written})


def _settle(message: OutgoingMessage, posted: Posted, outbox: Outbox) -> None:
    with outbox.match.archive.db.writing():
        written, timekeeper = outbox.state.get(_WRITTEN, {}).get(message.audience.value), outbox.timekeeper
        # How far the countdown is from the deadline. It is off where this computer's clock was not yet known to be.
        surplus = int(written + timekeeper.offset) - posted.at if written and posted.at else 0
        seats = [seat for seat in message.counts_down_for if seat in outbox.unprompted()]
        if posted.at:
            timekeeper.note_chat_time(posted.at, written)
        if seats and surplus > 0.01:
            # What the players were told holds.
            timekeeper.save(outbox.deadlines().with_more_time(ceil(surplus), seats, timekeeper.now()))
        outbox.finish(message.items, posted=posted.at)
        if seats and surplus < -MISLEADING_COUNTDOWN:
            timekeeper.save(outbox.deadlines()._replace(has_news=True))
            outbox.add(View.PUBLIC, "clock", [[Block("There is more time than that countdown shows.")]])
        outbox.state.set(POSTED_UP_TO, {**outbox.state.get(POSTED_UP_TO, {}), **posted.last_posts})
