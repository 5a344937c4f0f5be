"""The commands by which the host deals with the inbox."""

from __future__ import annotations

from host.session.answer import Answer
from host.session.commands.queries import QueryContext
from host.session.lines import message_reading
from host.session.lines.inbox_storage import Received
from host.session.lines.parse import Misuse
from rules.events import Refusal
from rules.wording import counted

MOST_LISTED = 10


def accept(context: QueryContext, rest: str, answer: Answer) -> Answer:
    words = rest.lower().split()
    message = _first(context, [word for word in words if word != "untimed"])
    entered = context.enter(message_reading.submission(message, is_timed="untimed" not in words))
    if entered.proposal:
        entered = context.answer_to(entered.proposal)
        if not entered.refusal:
            context.inbox.settle([message.id], "taken")
    entered.asks_to_post = True
    return entered


def dismiss(context: QueryContext, rest: str, answer: Answer) -> None:
    gone = context.inbox.having("waiting") if rest.lower() == "all" else [_first(context, rest.split())]
    with context.outbox.match.archive.db.writing():
        context.inbox.settle((message.id for message in gone), "dismissed")
    answer.tell(f"Dismissed {counted(len(gone), 'message')}.")


def show(context: QueryContext, rest: str, answer: Answer) -> None:
    waiting, deadlines = context.inbox.having("waiting", MOST_LISTED), context.outbox.deadlines()
    answer.tell(*(message_reading.read(context.timeline, message, deadlines).summary() for message in waiting[:1]))
    answer.tell(*map(message_reading.queued_summary, waiting[1:]))
    if more := context.inbox.count("waiting") - len(waiting):
        answer.tell(f"And {more} more.")
    if not waiting:
        answer.tell("No message is waiting.")


def _first(context: QueryContext, named: list[str]) -> Received:
    """The first waiting message. If the host's key names one by its id, no other is taken in its place."""
    if len(named) > 1 or not all(map(str.isdigit, named)):
        raise Misuse
    waiting = context.inbox.having("waiting", 1)
    if not waiting:
        raise Refusal("usage", "No message is waiting.")
    if named and named != [str(waiting[0].id)]:
        raise Refusal("stale", "That message is not the first in the inbox. See /inbox.")
    return waiting[0]
