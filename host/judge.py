"""What a console line does to a match. Nothing here is stored, so a dry run is the same as the real thing."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from host import lines
from host.lines import Command, Submission
from host.vocabulary import COMMANDS, unknown_command, usage
from matches.corrections import Change
from matches.desk_state import Item
from matches.entries import ACTS, Entry, present
from matches.notices import Notice, as_events, notices
from matches.slips import enforcement
from matches.timeline import Moment, Position, Timeline, act_fields
from rules import catalogue, chatter, referee
from rules.events import Event, Illegal, Refusal, before_any_secret
from rules.referee import Act
from rules.seats import Seat, View

MOST_POINTS = 10**6
_POINTS = re.compile(r"([-+−]?) ?([0-9]{1,9})(?!\S)")
_REASON = re.compile(r"(?:^|\s)--(?:\s|$)")

Timer = Callable[[float], int]
"""From when a message was sent, to the seconds that it took."""
History = Callable[[], Sequence[Item]]
"""Gives every item that the outbox has held."""


@dataclass(frozen=True)
class Verdict:
    """An entry that could be made."""

    fields: Entry
    moment: Moment
    events: Sequence[Event] = ()
    refusal: Refusal | None = None
    change: Change | None = None
    notices: Mapping[View, Notice] = field(default_factory=dict)
    message: str = ""
    """The player's own words, if the line was a submission."""


def no_timer(sent: float) -> int:
    raise Refusal("usage", "A message link can time only the step in play. Give the seconds, as in (104s).")


def makes_entry(timeline: Timeline, parsed: Submission | Command) -> bool:
    if isinstance(parsed, Submission) or parsed.name in timeline.now.game.commands:
        return True
    return parsed.name in COMMANDS and COMMANDS[parsed.name].is_entry


def parse(timeline: Timeline, line: str) -> Submission | Command:
    return lines.parse(line, timeline.details.names, timeline.now.game.host_judges)


def judge(timeline: Timeline, line: str, timer: Timer = no_timer, history: History = list) -> Verdict:
    """A refused submission is a verdict, since it is logged. Any other refusal is raised."""
    parsed = parse(timeline, line)
    if isinstance(parsed, Submission):
        verdict = replace(_submission(timeline, _timed(parsed, timer)), message=parsed.text)
    elif parsed.name == "/note":
        if not parsed.rest:
            raise usage("/note")
        verdict = Verdict({"kind": "note", "text": parsed.rest}, timeline.now)
    elif parsed.name == "/undo":
        if parsed.rest.lstrip("#").isdigit():
            raise usage(
                "/undo", f"/undo takes back only the latest entry. For an earlier one: /fix {parsed.rest} drop."
            )
        target = timeline.now.undo[0] if timeline.now.undo else None
        verdict = _correction(timeline, {"kind": "undo", "target": target}, parsed.rest, history())
    elif parsed.name == "/fix":
        rest, reason = (*_REASON.split(parsed.rest, 1), "")[:2]
        verdict = _correction(timeline, fix_fields(timeline, rest), reason, history())
    else:
        verdict = _accepted(timeline, _ruling(timeline, timeline.now.position, len(timeline.entries), parsed))
    return replace(verdict, fields={"line": line, **verdict.fields})


def foretold(events: Sequence[Event]) -> list[str]:
    """What would happen, up to the first secret that it would turn up."""
    sayable = before_any_secret(events)
    texts = [event.text for event in sayable]
    if len(sayable) < len(events):
        texts.append(f"It then reveals {events[len(sayable)].reveals}, so the rest is not shown here.")
    return texts


def enforce_advice(timeline: Timeline, seat: Seat) -> str:
    """What `/enforce` would do about this player's refused line, if anything."""
    try:
        act, _ = enforcement(timeline, timeline.now.position, len(timeline.entries), seat, "")
        _, events = referee.apply(timeline.now.game, act)
        result = " ".join(foretold(events))
        if act.kind == "timeout":
            return f"/enforce {seat} does this: {result} To let the move stand, enter it again without its time."
        return f"If the slip is {seat}'s, /enforce {seat} does this: {result}"
    except Refusal as refusal:
        # A game that offers a choice of remedies names them.
        return f"/enforce {seat}: {refusal.message}" if refusal.kind == "usage" else ""


def other_players(timeline: Timeline, seat: Seat, text: str) -> str:
    """A hint for when a refused message may have been entered under the wrong name."""
    if _submission(timeline, Submission(seat.other, text)).refusal:
        return ""
    return f"It would be accepted from {seat.other}. If it is theirs, recall it with Up, and switch the name with Tab."


def _timed(submission: Submission, timer: Timer) -> Submission:
    return submission if submission.sent is None else replace(submission, took=timer(submission.sent))


def _submission(timeline: Timeline, sent: Submission) -> Verdict:
    try:
        return _accepted(timeline, act_fields(referee.read(timeline.now.game, sent.seat, sent.text, sent.took)))
    except Refusal as refusal:
        error = error_data(timeline, refusal)
        fields = {"kind": "refusal", "seat": sent.seat.value, "text": sent.text, "took": sent.took, "error": error}
        is_chat = chatter.is_small_talk(sent.text) and refusal.kind != "late"
        fields |= {"question": refusal.question, "chatter": is_chat or None}
        return Verdict(present(fields), timeline.now, refusal=refusal)


def error_data(timeline: Timeline, refusal: Refusal) -> Entry:
    rule = refusal.rule and catalogue.qualified(timeline.game_id, refusal.rule)
    return {"kind": refusal.kind, "message": refusal.message, "rule": rule}


def _accepted(timeline: Timeline, fields: Entry) -> Verdict:
    moment = timeline.after(fields)
    return Verdict(fields, moment, moment.position.events)


def _ruling(timeline: Timeline, position: Position, before: int, command: Command) -> Entry:
    """The act of a host's command, given in that position and with the entries before that number in mind."""
    game, names = position.game, timeline.details.names
    if command.name in game.commands:
        text = game.read_command(f"{command.name} {command.rest}", lambda word: lines.seat_named(word, names))
        return act_fields(Act("command", move=text))
    if command.name[1:] not in set(ACTS) - {"move", "command"}:
        raise unknown_command(command.name, game.commands)
    if not command.rest:
        raise usage(command.name)
    seat, rest = lines.take_seat(command.rest, names)
    if command.name == "/timeout":
        if rest:
            raise usage(command.name)
        return act_fields(Act("timeout", seat))
    if command.name == "/enforce":
        act, slip = enforcement(timeline, position, before, seat, rest)
        return act_fields(act) | {"of": slip}
    if chained := [name for name in re.findall(r"[;\n]\s*(/\w+)", rest) if name.lower() in (*COMMANDS, *game.commands)]:
        raise Refusal("usage", f"{chained[0]} would be posted as part of the reason. Give it a line of its own.")
    points, rest = _points(rest) if command.name == "/award" else ("", rest)
    reason = " ".join(rest.removeprefix("-- ").split())
    if not reason and not game.host_judges:
        raise usage(command.name, "Give a reason, which the players will see.")
    return present({"kind": command.name[1:], "seat": seat.value, "move": points, "reason": reason})


def _points(text: str) -> tuple[str, str]:
    found = _POINTS.match(text)
    if not found or int(found[2]) > MOST_POINTS:
        raise usage("/award", f"Give the points as a whole number, of at most {MOST_POINTS:,}.")
    return str(int(found[2]) * (-1 if found[1] in ("-", "−") else 1)), text[found.end() :].strip()


def _correction(timeline: Timeline, fields: Entry, reason: str, history: Sequence[Item]) -> Verdict:
    reason = " ".join(reason.removeprefix("-- ").split())
    moment = timeline.after(fields)
    change = Change.between(timeline.now, moment)
    told = notices(timeline, change, reason, history)
    delivered = [part for notice in told.values() for part in notice.delivered]
    fields = fields | present({"reason": reason}) | {"delivered": delivered}
    return Verdict(fields, moment, as_events(told, change), change=change, notices=told)


def fix_fields(timeline: Timeline, rest: str) -> Entry:
    """From what follows `/fix`, without its reason."""
    first, line = (*rest.split(None, 1), "", "")[:2]
    if first.lower() == "setup" and line:
        from host.setup_files import changed_setup

        return {"kind": "fix", "how": "setup", **changed_setup(timeline, line)}
    how = "replace"
    if first.lower() == "after":
        how, (first, line) = "after", (*line.split(None, 1), "", "")[:2]
    elif line.lower().strip() == "drop":
        how = "drop"
    if not line:
        raise usage("/fix")
    fields: Entry = {"kind": "fix", "how": how, "target": entry_number(timeline, first)}
    _require_fixable(timeline, fields["target"], how)
    if how != "drop":
        _require_sender(timeline, fields["target"], line)
        position = timeline.before_place(timeline.place_for(fields, len(timeline.entries)))
        fields["act"] = _replacement(timeline, position, fields["target"] + 1, line.strip())
    return fields


def entry_number(timeline: Timeline, word: str) -> int:
    last = len(timeline.entries) - 1
    if not re.fullmatch("#?[0-9]{1,9}", word) or int(word.lstrip("#")) > last:
        raise Refusal("usage", f"There is no entry “{word[:20]}”. The entries run from 0 to {last}; /log finds one.")
    return int(word.lstrip("#"))


def _require_fixable(timeline: Timeline, number: int, how: str) -> None:
    entry, place = timeline.entries[number], timeline.place_of(number)
    there = next((p.line for p in timeline.now.position.backwards() if p.line and p.line.place == place), None)
    if how == "after":
        return
    if entry["kind"] not in (*ACTS, "refusal") and "act" not in entry:
        other = "/fix setup KEY=VALUE" if number == 0 else f"/fix after {number} LINE"
        raise Illegal(f"Entry {number} is no move, ruling or refusal. You may want {other}.", "correction")
    if how == "drop" and there is None:
        raise Illegal(f"Entry {number} does not stand, so there is nothing to drop.", "correction")


def _require_sender(timeline: Timeline, number: int, line: str) -> None:
    entry = timeline.entries[number]
    if (seat := entry.get("act", entry).get("seat")) and ":" not in line and not line.startswith("/"):
        raise Refusal("usage", f"Give the whole line, with the name, as in “{Seat(seat)}: {line[:60]}”.")


def _replacement(timeline: Timeline, position: Position, before: int, line: str) -> Entry:
    parsed = parse(timeline, line)
    if isinstance(parsed, Command):
        return _ruling(timeline, position, before, parsed)
    sent = _timed(parsed, no_timer)
    return act_fields(referee.read(position.game, sent.seat, sent.text, sent.took))
