"""Getting the outbox's items to the players: by the clipboard, or by webhook."""

from __future__ import annotations

from typing import TYPE_CHECKING

from host.answer import Answer
from host.clipboard import ClipboardBusy
from host.outbox import described, destination
from rules.events import Refusal

if TYPE_CHECKING:
    from host.desk import Desk


def copy(desk: Desk, which: str, answer: Answer) -> None:
    outbox = desk.outbox
    item = outbox.numbered(which) if which else next(iter(outbox.due()), None)
    if item is None:
        held = "The board is not due yet. To post it sooner, give its number: /copy N"
        answer.remarks.append(held if outbox.listing() else "Nothing is waiting to be posted.")
        return
    content = item.content if item.kind == "text" else outbox.draw(item)
    try:
        copied = desk.clipboard.copy(content)
    except ClipboardBusy:
        raise Refusal(
            "delivery",
            f"NOT copied: {described(item)}, as another program is holding the clipboard. Do not paste: the clipboard "
            "still has what it had before. The item is still waiting, so try again.",
        ) from None
    if copied:
        answer.remarks.append(f"Copied: {described(item)}. Paste it {_where(destination(item))}.")
    else:
        if not desk.clipboard.missing:
            answer.warnings.append("There is no clipboard here, so each item is shown for you to copy or attach.")
        desk.clipboard.missing = True
        answer.remarks.append(f"{described(item)}:")
        answer.to_copy = str(content)
    outbox.finish([item])


def skip(desk: Desk, which: str, answer: Answer) -> None:
    outbox = desk.outbox
    if which.lower() == "all":
        items = outbox.waiting()
    elif which:
        items = [outbox.numbered(which)]
    else:
        items = outbox.due()[:1]
    if not items:
        raise Refusal("usage", "Nothing is waiting to be posted.")
    outbox.finish(items, "skipped")
    answer.remarks.append(f"Skipped: {described(items[0]) if len(items) == 1 else f'{len(items)} items'}.")


def send(desk: Desk, rest: str, answer: Answer) -> None:
    from host.webhooks import send_outbox

    if rest:
        raise Refusal("usage", "/send takes nothing after it. To leave an item out, /skip it first.")
    send_outbox(desk.outbox, answer)


def _where(place: str) -> str:
    return "in the public room" if place == "ROOM" else f"in private, to {place.removeprefix('ONLY ')} alone"
