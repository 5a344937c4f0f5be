"""What the bot may post, and when it tries again. The posting itself is the outbox's delivery loop."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import discord

from host.chat import permissions
from host.chat.bot_transport import BotTransport, faults_explained
from host.chat.routing import Routing
from host.chat.webhooks import WebhookTransport
from host.outbox.delivery import Delivery, DeliveryAttempt, Transport, note_host_was_told
from host.outbox.outgoing import names_of
from host.outbox.queue import Outbox
from host.session.worker import SessionWorker
from matches.views.outbox_item import OutboxItem
from rules.seats import View

T = TypeVar("T")

RETRY_SECONDS = (0.5, 1, 2, 5, 10, 30)


class Poster:
    def __init__(
        self, client: discord.Client, worker: SessionWorker, is_auto: bool, tell: Callable[[str], None]
    ) -> None:
        self._client, self._worker, self._is_auto, self._tell = client, worker, is_auto, tell
        self.delivery = Delivery(self._with_outbox, self._transport_for)
        self.failures: dict[View, str] = {}
        self._released = 0
        """The host has asked for every item up to this id to be posted."""
        self._tries: dict[View, int] = {}
        self._not_before: dict[View, float] = {}

    def release(self, outbox: Outbox) -> None:
        """The host has asked for all that waits to be posted, now."""
        self._released = max([self._released, *(item.id for item in outbox.waiting())])
        outbox.release_restored()
        self._not_before.clear()

    def allowed(self, outbox: Outbox) -> list[OutboxItem]:
        """The items that may be posted now. Even with `--auto`, restored ones and the last post wait for the host."""
        now = outbox.match.timeline.now
        last_played = next(position for position in now.position.backwards() if not position.is_say)
        ending = last_played.entry if now.game.outcome else None

        def is_allowed(item: OutboxItem) -> bool:
            is_free = self._is_auto and (ending is None or 0 <= item.entry < ending)
            return is_free or item.id <= self._released or outbox.is_claimed(item)

        held = outbox.held_for_the_host()
        return [item for item in outbox.due() if is_allowed(item) and item.id not in held]

    async def post_waiting(self, audiences: Callable[[], Sequence[View]]) -> bool:
        """Post what is allowed to these audiences. False if there was nothing to try."""

        def wanted(outbox: Outbox) -> list[OutboxItem]:
            ready = [view for view in audiences() if self._not_before.get(view, 0) <= time.monotonic()]
            return [item for item in self.allowed(outbox) if item.audience in ready]

        has_tried = False
        async for attempt in self.delivery.run(wanted):
            has_tried = True
            if attempt.fault:
                await self._note_failure(attempt)
            else:
                self._note_success(attempt)
        return has_tried

    async def _with_outbox(self, work: Callable[[Outbox], T]) -> T:
        return await self._worker.do(lambda session: work(session.outbox))

    def _transport_for(self, outbox: Outbox, audience: View) -> Transport:
        routing = Routing.of(outbox.match)
        if isinstance(routing.place_for(audience), int):
            return BotTransport(self._client, routing, audience)
        return WebhookTransport(routing, audience, self._with_outbox, self._is_webhook_hidden)

    async def _is_webhook_hidden(self, routing: Routing, audience: View, channel_id: int) -> bool:
        with faults_explained():
            return await permissions.is_webhook_hidden(self._client, routing, audience, channel_id)

    def _note_success(self, attempt: DeliveryAttempt) -> None:
        self._tries.pop(attempt.audience, None)
        if self.failures.pop(attempt.audience, None):
            self._tell(f"Posted after all: {names_of(attempt.items)}.")

    async def _note_failure(self, attempt: DeliveryAttempt) -> None:
        audience, fault = attempt.audience, attempt.fault
        tries = self._tries[audience] = self._tries.get(audience, 0) + 1
        self._not_before[audience] = time.monotonic() + RETRY_SECONDS[min(tries, len(RETRY_SECONDS)) - 1]
        if self.failures.get(audience) != fault:
            by_hand = "" if attempt.host_must_look else " It is still in the outbox, and can be pasted by hand."
            self._tell(f"Not posted: {names_of(attempt.items)}, as {fault}.{by_hand}")
        # The session's thread works in order, so by the time this is noted the host has been told.
        await self._with_outbox(partial(note_host_was_told, attempt))
        self.failures[audience] = fault
