"""`/copy`: the outbox's next item goes to the clipboard."""

from __future__ import annotations

from host.console.clipboard import Clipboard, ClipboardBusy
from host.outbox.queue import BOARD_IS_HELD, HISTORY_IS_UNKNOWN, MAY_HAVE_ARRIVED, Outbox, item_name, where_to_paste
from host.session.answer import Answer
from rules.events import Refusal


def copy(clipboard: Clipboard, outbox: Outbox, which: str, answer: Answer) -> None:
    if which.lower() == "text":
        items = [outbox.carried_text()]
    else:
        items = outbox.numbered(which) if which else outbox.next_paste()
    if not items and outbox.is_history_unknown():
        answer.offer = "/post last"
        answer.tell(f"Nothing is waiting here. {HISTORY_IS_UNKNOWN} For the last step's posts: {answer.offer}")
        return
    if not items:
        answer.tell(BOARD_IS_HELD if outbox.listing() else "Nothing is waiting to be posted.")
        return
    outbox.require_not_held(item := items[0])
    content = outbox.text_to_paste(items) if item.kind == "text" else outbox.draw(item)
    try:
        copied = clipboard.copy(content)
    except ClipboardBusy:
        raise Refusal(
            "delivery",
            f"NOT copied: {item_name(item)}, as another program is holding the clipboard. Do not paste: the clipboard "
            "still has what it had before. The item is still waiting, so try again.",
        ) from None
    if copied:
        answer.tell(f"Copied: {item_name(item)}. {where_to_paste(item.audience)}")
    else:
        if not clipboard.missing:
            answer.warnings.append("There is no clipboard here, so each item is shown for you to copy or attach.")
        clipboard.missing = True
        answer.tell(f"{item_name(item)}:")
        answer.to_copy = str(content)
    if any(map(outbox.is_claimed, items)):
        answer.warnings.append(MAY_HAVE_ARRIVED)
    outbox.finish(items)
