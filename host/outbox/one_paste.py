"""One paste a post: which texts a picture carries, and which notice is only offered to a host who copies."""

from __future__ import annotations

from collections.abc import Sequence

from host.posts.dialects import Dialect
from matches.replay.timeline import Position, Timeline
from matches.views.outbox_item import OutboxItem
from rules.events import Event
from rules.seats import View
from rules.wording import sentences


def words_for(picture: OutboxItem, others: Sequence[OutboxItem], dialect: Dialect) -> tuple[str, ...]:
    """The paragraphs that a board may carry: those of the one text that was queued with it, without any markup.

    `others` holds at least the items of the same entry. A held board goes out later than its text, and carries none.
    """
    post = [item for item in others if (item.entry, item.audience) == (picture.entry, picture.audience)]
    if picture.held or [item.kind for item in post] != ["text", "picture"] or post[0].fate == "withdrawn":
        return ()
    text = dialect.as_read(post[0].content)
    # A link cannot be followed from a picture.
    if "://" in text or "www." in text:
        return ()
    return tuple(sentences(paragraph.split("\n")) for paragraph in text.split("\n\n") if paragraph)


def is_slot_notice(events: Sequence[Event]) -> bool:
    """Whether all that the room hears of a line is that a sealed move is in."""
    public = [event for event in events if event.to is View.PUBLIC]
    return bool(public) and all(event.acknowledges for event in public)


def open_slot_notice(timeline: Timeline) -> Position | None:
    """The position after the sealed move that the room may be told of, while its step is still open."""
    heard = (each for each in timeline.now.position.backwards() if any(e.to is View.PUBLIC for e in each.events))
    latest = next((each for each in heard if not each.is_say), None)
    return latest if latest and is_slot_notice(latest.events) else None
