"""`/send` without the bot: the outbox goes to the match's webhooks. A failure here never touches the record."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence

from host.chat import webhooks
from host.chat.channels import Channels, Where
from host.outbox.outgoing import NotPosted, grouped, names_of, pack
from host.outbox.queue import Outbox
from host.session.answer import Answer
from matches.host_state import Item
from rules.events import Refusal
from rules.seats import View


def require_nothing_more(rest: str) -> None:
    if rest:
        raise Refusal("usage", "/send takes nothing after it. To leave an item out, /skip it first.")


def send_outbox(outbox: Outbox, rest: str, answer: Answer) -> None:
    require_nothing_more(rest)
    answer.remarks.append(asyncio.run(_send(outbox, answer)))


def place_for(audience: View, places: Mapping[View, Where], is_hidden: bool, match_id: str) -> Where:
    """A private item never falls back to the room."""
    command = f"dmhost channel {match_id} {audience.value}"
    if audience not in places:
        raise NotPosted(f"no channel is set ({command} WHERE)")
    if audience is View.SPECTATOR and isinstance(places[audience], str) and not is_hidden:
        raise NotPosted(f"you have yet to confirm that neither player can see that channel ({command} --hidden)")
    return places[audience]


def outcome(posted: Sequence[Item], left: Sequence[Item], failures: Mapping[View, str]) -> str:
    """What was posted, or a Refusal that also says what was not."""
    done = f"Posted: {names_of(posted)}." if posted else "Nothing was posted."
    missed = {view: [item for item in left if item.audience is view] for view in failures}
    if faults := [f"Not posted: {names_of(items)}, as {failures[view]}." for view, items in missed.items() if items]:
        raise Refusal("delivery", " ".join([done, *faults, "What was not posted is still in the outbox."]))
    return done if posted or left else "Nothing is waiting to be posted."


async def _send(outbox: Outbox, answer: Answer) -> str:
    channels = Channels(outbox.match.archive, outbox.match.id)
    places, due = channels.all(), outbox.due()
    answer.warnings += await webhooks.require_apart(places) if due else []
    posted: list[Item] = []
    failures: dict[View, str] = {}
    for items in grouped(due):
        audience = items[0].audience
        # Once one message fails, the later ones to that channel wait too, so that none arrives out of order.
        if audience in failures:
            continue
        try:
            where = place_for(audience, places, channels.spectators_are_hidden, outbox.match.id)
            if isinstance(where, int):
                raise NotPosted("its channel is the bot's, and the bot is not running (dmhost play --discord)")
            outbox.finish(items, posted=await webhooks.post(where, pack(outbox, items)))
            posted += items
        except (NotPosted, Refusal) as failure:
            failures[audience] = str(failure).rstrip(".")
            if isinstance(failure, NotPosted) and failure.is_gone:
                channels.set(audience, None)
            if isinstance(failure, NotPosted) and failure.may_have_arrived:
                outbox.claim(items)
    return outcome(posted, [item for item in due if item not in posted], failures)
