"""What the host is told about an entry, beyond its posts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from host.clock.deadlines import Deadlines
from host.clock.wording import span
from host.outbox.queue import MOST_LISTED, item_name
from host.outbox.verdict import Verdict
from matches.record.entries import seat_of
from matches.record.entry_types import ActFields, FixFields, act_of
from matches.replay.refused_moves import enforceable_refusal, enforcement, took_with
from matches.replay.timeline import Position, Timeline
from matches.views.outbox_item import OutboxItem
from rules import referee
from rules.events import Refusal, preview
from rules.overruling.as_table import innermost
from rules.referee import Act
from rules.script_id import SUFFIX, ScriptId
from rules.seats import Seat, View
from rules.timing import brief_duration
from rules.wording import listed

WARNINGS_BEFORE_FORFEIT = 3
TO_MEND = "Once it is saved:"


def about_entry(timeline: Timeline, verdict: Verdict, deadlines: Deadlines, now: float) -> Iterator[str]:
    """The verdict's entry is the latest, and the deadlines are those from before it."""
    fields, seat = verdict.fields, seat_of(verdict.fields)
    if fields["kind"] == "refusal" and "chatter" in fields:
        return
    if fields["kind"] == "refusal" and "proposal" in fields and seat:
        act = Act("move", seat, fields["proposal"], fields.get("took"), allowed=fields.get("allowed"))
        yield f"It would do this: {_what_it_would_do(timeline, act)}"
        yield _replaced_move_note(timeline.now.position, seat, "It would replace")
        return
    if verdict.refusal and seat:
        yield verdict.refusal.advice or enforce_advice(timeline, seat)
        if verdict.refusal.kind == "illegal":
            yield _by_hand_advice(timeline.now.position, seat)
        return
    yield from (event.text for event in verdict.events if event.to in (View.HOST, View.SPECTATOR))
    if seat and any(event.rule == referee.WARNING for event in verdict.events):
        yield _forfeit_offer(timeline.now.position, seat)
    if fields["kind"] == "timeout" and "of" not in fields and seat:
        yield _early_time_out_note(deadlines, seat, now)
    if fields["kind"] == "note":
        yield "Noted."
    if fields["kind"] == "move" and seat:
        if "took" not in fields and deadlines.has_run_out(seat, now):
            yield _untimed_after_deadline_note(timeline, fields, seat, deadlines.took(seat, now) or 0)
        yield _uncharged_retry_note(timeline, seat)
        if any(event.acknowledges for event in verdict.events):
            yield _replaced_move_note(
                timeline.moments[-2].position, seat, "CHECK: this replaces", " If that was not meant: /undo"
            )
    if seat and any(event.acknowledges and event.completes for event in verdict.events):
        yield _undecided_change_note(timeline, seat.other)
    if fields["kind"] == "fix" and fields["how"] == "replace":
        yield _lost_time_note(timeline, fields)


def after_a_scripts_fault(script: ScriptId) -> Iterator[str]:
    yield "Nothing was entered or posted, and the clock is paused until the next turn, or /clock resume."
    yield f"Mend the script, and then enter the move again. {TO_MEND} /fix setup script={script.name}{SUFFIX}"
    yield "Or stop the script, and judge the rest yourself: /by-hand"


def hints_after(verdict: Verdict) -> Sequence[str]:
    """The game's hints, unless the entry left the game as it was."""
    return (
        ()
        if verdict.fields["kind"] in ("refusal", "note", "edit", "say")
        else verdict.moment.game.observe(View.HOST).hints
    )


def about_outbox(verdict: Verdict, withdrawn: Sequence[OutboxItem]) -> Iterator[str]:
    if withdrawn:
        sources = (f"entry {item.entry}" if item.about == "entry" else f"the {item.about}" for item in withdrawn)
        names = list(dict.fromkeys(f"{item_name(item)} of {s}" for item, s in zip(withdrawn, sources, strict=True)))
        more = [f"{len(names) - MOST_LISTED} more"] if len(names) > MOST_LISTED else []
        yield f"Withdrawn from the outbox, as no longer true: {listed([*names[:MOST_LISTED], *more])}."
    if verdict.notices and withdrawn and not any(notice.is_owed for notice in verdict.notices.values()):
        yield "None of it had been posted, so the players need no correction."


def enforce_advice(timeline: Timeline, seat: Seat) -> str:
    """What `/enforce` would do about this player's refused line, if anything."""
    try:
        act, _ = enforcement(timeline, timeline.now.position, len(timeline.entries), seat, "")
        result = _what_it_would_do(timeline, act)
    except Refusal as refusal:
        # A game that offers a choice of remedies names them.
        return f"/enforce {seat}: {refusal.message}" if refusal.kind == "usage" else ""
    if act.kind == "timeout":
        how = "with a time within the limit" if timeline.now.game.waiting()[seat].needs_time else "without its time"
        return f"/enforce {seat} does this: {result} To let the move stand, enter it again {how}."
    return f"If the slip is {seat}'s, /enforce {seat} does this: {result}"


def _by_hand_advice(position: Position, seat: Seat) -> str:
    """How to let an illegal move stand."""
    if not (reach := innermost(position.game).overrulable()):
        return ""
    seen = position.game.observe(View.HOST)
    commands = ["/put", "/move", "/clear"] * bool(reach.board) + ["/add", "/take"] * bool(seen.hands)
    commands += ["/set"] * bool(seen.counters) + ["/award"] * innermost(position.game).has_points
    return (
        f"To let it stand, overrule the game: make its changes with {listed(commands, 'or')}, then /turn {seat.other}."
    )


def _what_it_would_do(timeline: Timeline, act: Act) -> str:
    position = timeline.now.position
    return " ".join(preview(referee.apply(position.game, act, position.warnings)[1]))


def _early_time_out_note(deadlines: Deadlines, seat: Seat, now: float) -> str:
    left = deadlines.left(seat, now) if seat in deadlines.awaited and deadlines.players[seat].started else None
    if left is None or left < 1:
        return ""
    return f"CHECK: by the clock, {seat} still had {span(left)}. If that was not meant: /undo"


def _forfeit_offer(position: Position, seat: Seat) -> str:
    """It is a line to type and never a single key, since it puts a player out."""
    count, game = position.warnings[seat], position.game
    if count < WARNINGS_BEFORE_FORFEIT or game.outcome:
        return ""
    offer = f"{seat} has had {count} warnings. If that is enough: /forfeit {seat} {count} warnings for time"
    is_between_bouts = game.held_revisions and not game.bout()
    return f"{offer}, once a game is named. /winner ends the series now." if is_between_bouts else offer


def _replaced_move_note(position: Position, seat: Seat, verb: str, advice: str = "") -> str:
    """A stray word after a sealed move can read as another move."""
    if seat in position.game.really_awaited():
        return ""
    earlier = next((p for p in position.backwards() if p.line and p.line.act.seat is seat and not p.is_say), None)
    if not (earlier and earlier.line and any(event.acknowledges for event in earlier.events)):
        return ""
    act = earlier.line.act
    return f"{verb} {seat}'s sealed {f'move, “{act.move}”' if act.kind == 'move' else 'miss'}.{advice}"


def _undecided_change_note(timeline: Timeline, seat: Seat) -> str:
    """The step has resolved, although that player's last word may have been a change of their sealed move."""
    last, sealed, *_ = [*(entry for entry in reversed(timeline.entries) if seat_of(entry) is seat), None, None]
    if not (last and sealed and last["kind"] == "refusal" and "proposal" in last and sealed["kind"] == "move"):
        return ""
    line = f"/fix {sealed['entry']} {seat}: {last['proposal']}"
    return f"CHECK: {seat} may have changed their move, in entry {last['entry']}. If they did: {line}"


def _untimed_after_deadline_note(timeline: Timeline, move: ActFields, seat: Seat, ran: int) -> str:
    number, before = len(timeline.entries) - 1, timeline.moments[-2].game
    if not (prompt := before.really_awaited().get(seat)):
        return ""
    doubt = f"No time was given, and the clock had run out, at {span(ran)}. If {seat} was late"
    if prompt.lateness_costs:
        return f"{doubt}, give the true time: /fix {number} {seat} ({brief_duration(ran)}): {move['move']}"
    return f"{doubt}: /fix {number} /timeout {seat}" if referee.lateness_refuses(before, seat) else ""


def _uncharged_retry_note(timeline: Timeline, seat: Seat) -> str:
    number, before = len(timeline.entries) - 1, timeline.moments[-2].game
    slip = enforceable_refusal(timeline, number, seat) if before.in_play.price_of_retry(seat, None) else None
    price = (
        before.in_play.price_of_retry(seat, took_with(slip)) if slip and slip["error"]["kind"] == "illegal" else None
    )
    if price is None:
        return ""
    offer = f" If the slip was {seat}'s: /fix after {number - 1} /enforce {seat} {price.choice}" if price.choice else ""
    return f"This follows {seat}'s illegal turn. Not charged: {price.what}.{offer}"


def _lost_time_note(timeline: Timeline, fix: FixFields) -> str:
    target = timeline.entries[fix["target"]]
    replaced = target if target["kind"] == "refusal" else act_of(target)
    took = replaced.get("took") if replaced and "took" not in fix["act"] else None
    return f"Entry {fix['target']} was timed at {brief_duration(took)}, and the new line has no time." if took else ""
