"""`/send` without the bot: the outbox goes to the match's webhooks. A failure here never touches the record."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from host.chat.routing import Routing
from host.chat.webhooks import WebhookTransport
from host.outbox.delivery import Delivery, DeliveryAttempt, Transport, note_host_was_told
from host.outbox.outgoing import NotPosted, names_of
from host.outbox.queue import Outbox
from host.session.answer import Answer
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.seats import View

T = TypeVar("T")


def require_nothing_more(rest: str) -> None:
    if rest:
        raise Refusal("usage", "/send takes nothing after it. To leave an item out, /skip it first.")


def send_outbox(outbox: Outbox, rest: str, answer: Answer) -> None:
    require_nothing_more(rest)
    attempts = asyncio.run(_deliver(outbox))
    for attempt in attempts:
        note_host_was_told(attempt, outbox)
    posted = [item for attempt in attempts if not attempt.fault for item in attempt.items]
    failures = {attempt.audience: attempt.fault for attempt in attempts if attempt.fault}
    answer.tell(outcome(posted, outbox.due(), failures))


def outcome(posted: Sequence[OutboxItem], left: Sequence[OutboxItem], failures: Mapping[View, str]) -> str:
    """Say what was posted. If anything was not, raise a Refusal that says both."""
    done = f"Posted: {names_of(posted)}." if posted else "Nothing was posted."
    missed = {view: [item for item in left if item.audience is view] for view in failures}
    if faults := [f"Not posted: {names_of(items)}, as {failures[view]}." for view, items in missed.items() if items]:
        raise Refusal("delivery", " ".join([done, *faults, "What was not posted is still in the outbox."]))
    return done if posted or left else "Nothing is waiting to be posted."


async def _deliver(outbox: Outbox) -> list[DeliveryAttempt]:
    async def with_outbox(work: Callable[[Outbox], T]) -> T:
        return work(outbox)

    def transport_for(outbox: Outbox, audience: View) -> Transport:
        routing = Routing.of(outbox.match)
        if isinstance(routing.place_for(audience), int):
            raise NotPosted("its channel is the bot's, and the bot is not running (dmhost play --discord)")
        return WebhookTransport(routing, audience, with_outbox)

    # The host asked for what waits now, and not for what another window adds meanwhile.
    asked_for = {item.id for item in outbox.due()}
    delivery = Delivery(with_outbox, transport_for)
    delivery.allow_resending(outbox)
    return [attempt async for attempt in delivery.run(lambda box: [i for i in box.due() if i.id in asked_for])]
