"""Takes a chat platform's messages into the inbox, and deals with those that need no host."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from host.outbox.storage import READ_UP_TO, RESTORED_MESSAGES
from host.session.answer import Answer
from host.session.commands.announcements import offer_for
from host.session.lines import message_reading
from host.session.lines.inbox_storage import Received
from host.session.lines.message_reading import Reading
from host.session.session import Session
from matches.record.names import cleaned
from rules.events import Refusal

MOST_AT_ONCE = 20
"""The host's own lines get their turn between batches, even in a flood."""


@dataclass
class Processed:
    chat: list[Reading] = field(default_factory=list)
    offer: str | None = None
    """The post that would answer the latest question among the chat."""
    answer: Answer | None = None
    """The answer to the one message that was entered."""
    waiting: Reading | None = None
    has_more: bool = False


def receive(session: Session, messages: Sequence[Received], cursors: dict[str, int]) -> list[Received]:
    """Keep messages, with how far each channel has been read, and answer with the new ones."""
    with session.match.archive.db.writing():
        state = session.outbox.state
        if messages:
            session.outbox.timekeeper.note_chat_time(max(message.sent for message in messages))
        if cursors:
            state.set(READ_UP_TO, state.get(READ_UP_TO, {}) | cursors)
        return session.inbox.add(message._replace(text=cleaned(message.text)) for message in messages)


def process(session: Session, takes_plain: bool) -> Processed:
    """Go through the inbox in order, up to the first message that makes an entry or must wait for the host."""
    found, deadlines = Processed(), session.outbox.deadlines()
    first = None
    for message in (batch := session.inbox.having("waiting", MOST_AT_ONCE)):
        reading = message_reading.read(session.timeline, message, deadlines)
        if reading.kind != "chat" and message.unusual and _is_followed_by_a_plain_move(session, message):
            reading = Reading(message, "chat", f"{message.seat} has since sent a move in the usual way.")
        if reading.kind != "chat":
            first = reading
            break
        found.chat.append(reading)
        found.offer = offer_for(session.timeline, message.text) or found.offer
    if found.chat:
        with session.match.archive.db.writing():
            session.inbox.settle((reading.message.id for reading in found.chat), "chat")
    is_restored = first is not None and first.message.id in session.outbox.state.get(RESTORED_MESSAGES, [])
    if first and takes_plain and not first.doubt and not is_restored:
        found.answer = session.enter(message_reading.submission(first.message))
        if found.answer.entry is None and (fault := found.answer.refusal):
            _give_up_or_retry(session, first.message, fault)
    else:
        found.waiting = first
        if first and first.doubt == "fault":
            session.pause_for_fault()
    found.has_more = bool(found.answer) or (first is None and len(batch) == MOST_AT_ONCE)
    return found


def note_change(session: Session, message_id: int, text: str | None) -> tuple[str, Answer | None] | None:
    """Note an edit, or a deletion if `text` is None. Answers with what the host is told, and the note's entry."""
    message, text = session.inbox.find(message_id), None if text is None else cleaned(text)
    if message is None or text == message.text:
        return None
    now = "deleted it" if text is None else f"edited it to “{_brief(text)}”"
    told = f"{message.seat} sent “{_brief(message.text)}”, and then {now}."
    if not session.inbox.note_change(message_id, now):
        return None
    if session.inbox.fate_of(message_id) == "chat":
        return told, None
    return f"{told} The message counts as it first came.", session.amend(lambda _: {"kind": "note", "text": told})


def _is_followed_by_a_plain_move(session: Session, message: Received) -> bool:
    deadlines = session.outbox.deadlines()
    waiting = session.inbox.having("waiting", MOST_AT_ONCE)
    later = (other for other in waiting if other.seat is message.seat and other.id > message.id)
    return any(message_reading.read(session.timeline, other, deadlines).is_plain_move for other in later)


def _give_up_or_retry(session: Session, message: Received, fault: Refusal) -> None:
    """Drop a message that the record already holds. Any other fault is raised, so that the message is tried again."""
    if not any(entry.get("message_id") == str(message.id) for entry in session.timeline.entries):
        raise fault
    session.inbox.settle([message.id], "dismissed")


def _brief(text: str) -> str:
    """Shorten a message for a note. A webhook's address must stay out of the record."""
    return "a webhook's address" if "/webhooks/" in text else " ".join(text.split())[:300]
