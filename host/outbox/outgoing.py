"""The outbox's items as Discord messages: a text with its picture, its countdown and whom it pings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from host.outbox.queue import Outbox, item_name
from host.posts.dialects import DIALECTS, length
from matches.views.outbox_item import OutboxItem
from rules.seats import Seat, View
from rules.wording import listed

LIMIT = DIALECTS["discord"].limit


class NotPosted(Exception):
    """Why a message was not posted, in words that follow "Not posted, as"."""

    def __init__(self, why: str, may_have_arrived: bool = False) -> None:
        super().__init__(why.rstrip(". "))
        self.may_have_arrived = may_have_arrived


@dataclass(frozen=True)
class OutgoingMessage:
    """All that is needed to post one message, so that it can be posted from any thread."""

    items: Sequence[OutboxItem]
    text: str
    extras: str
    """The pings and the countdown, which follow the text."""
    pings: Sequence[int]
    picture: bytes | None
    nonce: str
    """The same for every try at these items, in this run or a later one."""
    written: float
    """When its countdown was worked out, by this computer's clock."""
    counts_down_for: Sequence[Seat]
    """The players whose time it starts, if it has a countdown."""

    @property
    def audience(self) -> View:
        return self.items[0].audience

    @property
    def file_name(self) -> str:
        """Named by its nonce, so that a retry can find it. A number would tell players how many posts there were."""
        return f"board-{self.nonce[:10]}.png"


def names_of(items: Sequence[OutboxItem]) -> str:
    return listed(map(item_name, items))


def grouped(items: Sequence[OutboxItem]) -> Iterator[list[OutboxItem]]:
    """Group items into messages: a picture goes with the text before it in the same channel."""
    messages: list[list[OutboxItem]] = []
    for item in items:
        last = next((message for message in reversed(messages) if message[0].audience is item.audience), None)
        if last and item.kind == "picture" and last[-1].kind == "text" and last[-1].entry == item.entry:
            last.append(item)
        else:
            messages.append([item])
    return iter(messages)


def pack(outbox: Outbox, items: Sequence[OutboxItem], users: Mapping[Seat, int] | None = None) -> OutgoingMessage:
    """Make these items into a message. With `users`, a prompt pings the players who are awaited."""
    text, first, timeline = outbox.text_of(items), items[0], outbox.match.timeline
    if length(text) > LIMIT:
        raise NotPosted("it is worded for another platform, and too long for Discord")
    sets_deadline = outbox.sets_deadline(items)
    awaited = outbox.unprompted() if sets_deadline else []
    closing = outbox.closing_text(DIALECTS["discord"]) if sets_deadline else ""
    pings = [users[seat] for seat in awaited if seat in users] if users else []
    mentions = f"\n{' '.join(f'<@{user}>' for user in pings)}" if pings else ""
    extras = next(more for more in (mentions + closing, closing, mentions, "") if length(text + more) <= LIMIT)
    pictures = [outbox.draw(item).read_bytes() for item in items if item.kind == "picture"]
    # A row's id can be used again once a match is imported, so the receipt and the content count too.
    first_id = outbox.state.first_ids().get(first.id, first.id)
    identity = f"{timeline.entries[max(0, first.entry)]['receipt']}/{first.audience}/{first_id}/{first.content}"
    return OutgoingMessage(
        items,
        text,
        extras,
        pings if mentions and extras.startswith(mentions) else [],
        next(iter(pictures), None),
        sha256(identity.encode()).hexdigest()[:24],
        outbox.timekeeper.computer_time(),
        awaited if "<t:" in extras else [],
    )
