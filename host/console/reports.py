"""An answer, shown to a person or to a program."""

from __future__ import annotations

from contextlib import suppress
from textwrap import indent

from host import screen
from host.outbox.queue import destination
from host.outbox.verdict import error_data
from host.session.answer import Answer, answer_json
from host.session.session import Session
from matches.store.database import StorageFault
from rules.seats import named


def report(session: Session, answer: Answer, as_json: bool, names_pictures: bool = True) -> None:
    """The live console leaves out the pictures' paths, since it copies the pictures themselves."""
    if as_json:
        screen.emit(answer_json(answer, session.match.id, session.timeline))
        return

    def say(text: str, style: str = "") -> None:
        screen.say(named(text, session.timeline.details.names), style)

    for warning in answer.warnings:
        say(f"! {warning}", "yellow")
    entry = "" if answer.entry is None else f", entry {answer.entry}"
    if answer.proposal:
        say(f"NOT YET ACCEPTED{entry}. Proposed: {answer.proposal}", "bold yellow")
    elif answer.is_chat:
        say(f"CHAT{entry}: no move." + (f" To answer it: {answer.offer}" if answer.offer else ""), "bold")
    elif answer.refusal:
        error = error_data(session.timeline, answer.refusal)
        say(f"REFUSED{entry}: {error['message']}" + (f" (rule {error['rule']})" if error["rule"] else ""), "bold red")
    elif entry:
        say(f"OK{entry}", "bold green")
    if answer.frame:
        from render.output.terminal import frame_text

        screen.display(frame_text(answer.frame))
    for audience, text in answer.queued.items():
        say(destination(audience), "bold magenta" if audience.seat else "bold")
        say(indent(text, "  "))
    is_below_a_post = bool(answer.queued and answer.remarks)
    if is_below_a_post:
        say("FOR YOU ALONE", "bold cyan")
    for remark in answer.told():
        say(indent(remark, "  " * is_below_a_post), "cyan")
    if answer.to_copy:
        screen.say(answer.to_copy, wrap=False)
    if names_pictures:
        for audience, path in answer.images.items():
            say(f"{destination(audience)} picture: {path}")
    if not answer.quits and not (answer.refusal and answer.refusal.kind == "storage"):
        # The line has had its answer, so a database that is locked by now must not end the console.
        with suppress(StorageFault):
            if listing := session.outbox.listing():
                say(f"Outbox: {listing}", "bold")
