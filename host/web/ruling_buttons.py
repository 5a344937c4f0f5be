"""The rulings that a match's page offers as buttons, each with what it would do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from host.session.commands.command_table import COMMANDS
from host.session.session import Session
from host.web import wording
from matches.record.entry_types import RefusalEntry
from matches.replay.refused_moves import enforceable_refusal, took_with
from rules.events import PAST_THE_DEADLINE, Refusal
from rules.seats import SEATS, Seat, View


class RulingButton(NamedTuple):
    label: str
    line: str
    does: str = ""
    asks: tuple[str, ...] = ()
    """What must be typed or picked first."""
    place: str = "usual"
    """"now" answers a refused move, "at the bell" is wanted once its seat's time is up, and "rare" is kept small."""
    seat: str = ""


def ruling_buttons(session: Session) -> Iterator[RulingButton]:
    """One that asks nothing is left out if it would be refused."""
    timeline = session.timeline
    game, names = timeline.now.game, timeline.details.names
    for button in _without_questions(session):
        try:
            found = session.dry_run(button.line)
        except Refusal as refusal:
            # A game that offers a choice of remedies names them.
            if refusal.kind == "usage" and button.line.startswith("/enforce"):
                yield button._replace(does=refusal.message, asks=("CHOICE",))
            elif refusal.kind == "fault":
                yield button._replace(does="The game's script would fail on this.")
            continue
        if found and found.fields["kind"] == "undo":
            target = timeline.entries[found.fields["target"]]
            yield button._replace(does=f"Takes back entry {target['entry']}. {wording.entered(target, names)}")
        elif found and not found.refusal:
            yield button._replace(does=" ".join(found.preview()))
    asking = {"Award points": "/award"} if game.observe(View.HOST).scores else {}
    asking |= {"Forfeit": "/forfeit", "Name the winner": "/winner"}
    asking = {} if timeline.entries[-1]["over"] else asking
    for label, name in (asking | {"Say": "/say", "Tell one player": "/tell", "Note": "/note"}).items():
        yield RulingButton(label, name, COMMANDS[name].does, tuple(COMMANDS[name].arguments.split()), "rare")


def _without_questions(session: Session) -> Iterator[RulingButton]:
    timeline = session.timeline
    names = timeline.details.names
    for seat in SEATS:
        if refused := enforceable_refusal(timeline, len(timeline.entries), seat):
            yield from _answers_to(session, seat, refused)
    for seat in timeline.now.game.waiting():
        yield RulingButton(f"Time {seat} out", f"/timeout {names[seat]}", place="at the bell", seat=seat.value)
    yield RulingButton("Undo", "/undo")


def _answers_to(session: Session, seat: Seat, refused: RefusalEntry) -> Iterator[RulingButton]:
    name = session.timeline.details.names[seat]
    is_attempt = "chatter" not in refused and "proposal" not in refused
    place = "now" if is_attempt else "usual"
    if refused["error"]["rule"] == PAST_THE_DEADLINE:
        prompt = session.timeline.now.game.waiting().get(seat)
        # A game that counts the time must be given one.
        took = f" ({refused.get('allowed', prompt.seconds)}s)" if prompt and prompt.needs_time else ""
        yield RulingButton(f"Let it stand{took}", f"{name}{took}: {refused['text']}", place=place)
    yield RulingButton(f"Enforce against {seat}", f"/enforce {name}", place=place)
    price = session.timeline.now.game.in_play.price_of_retry(seat, took_with(refused))
    if is_attempt and price and price.choice:
        yield RulingButton(price.choice.capitalize(), f"/enforce {name} {price.choice}", place=place)
