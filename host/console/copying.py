"""`/copy`: the outbox's next item goes to the clipboard."""

from __future__ import annotations

from host.console.clipboard import Clipboard, ClipboardBusy
from host.outbox.queue import Outbox, item_name
from host.posts.dialects import DIALECTS
from host.session.answer import Answer
from rules.events import Refusal
from rules.seats import View


def copy(clipboard: Clipboard, outbox: Outbox, which: str, answer: Answer) -> None:
    items = [outbox.numbered(which)] if which else outbox.next_paste()
    if not items:
        held = "The board is not due yet. To post it sooner, give its number: /copy N"
        answer.remarks.append(held if outbox.listing() else "Nothing is waiting to be posted.")
        return
    item = items[0]
    countdown = outbox.countdown(items) if outbox.dialect is DIALECTS["discord"] else ""
    content = outbox.text_of(items) + countdown if item.kind == "text" else outbox.draw(item)
    try:
        copied = clipboard.copy(content)
    except ClipboardBusy:
        raise Refusal(
            "delivery",
            f"NOT copied: {item_name(item)}, as another program is holding the clipboard. Do not paste: the clipboard "
            "still has what it had before. The item is still waiting, so try again.",
        ) from None
    if copied:
        places = {View.PUBLIC: "in the public room", View.SPECTATOR: "for the spectators, where no player can see it"}
        where = places.get(item.audience, f"in private, to {item.audience.seat} alone")
        answer.remarks.append(f"Copied: {item_name(item)}. Paste it {where}.")
    else:
        if not clipboard.missing:
            answer.warnings.append("There is no clipboard here, so each item is shown for you to copy or attach.")
        clipboard.missing = True
        answer.remarks.append(f"{item_name(item)}:")
        answer.to_copy = str(content)
    if any(map(outbox.is_claimed, items)):
        answer.warnings.append("The bot was posting this, and it may have arrived. Look before you paste it.")
    outbox.finish(items)
