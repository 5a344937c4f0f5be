"""Hands a console line to whatever decides it: the game, for a player's message, or a command's handler."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from host.outbox.verdict import Verdict
from host.posts import own_pictures
from host.session.commands import command_table
from host.session.commands.corrections import AmendmentContext
from host.session.commands.rulings import RulingContext, refuse_award_of_a_counter
from host.session.lines import submissions
from host.session.lines.parse import Command, Submission, parse
from matches.record.entry_types import ActFields, NewFields
from matches.record.players import seat_named
from matches.replay.timeline import Timeline, act_fields
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.referee import Act
from rules.setup import Setup, SetupFaults
from rules.table.reading.reasons import without_reasons

OWN_WORDS = ("/say", "/tell")
_CHAINED = re.compile(r"[;\n]\s*(/[\w-]+)")

Request = Submission | Command
History = Callable[[], Sequence[OutboxItem]]


def request_in(timeline: Timeline, line: str) -> Request:
    return parse(line, timeline.details.names, timeline.now.game.takes_any_text, timeline.aliases)


def makes_entry(timeline: Timeline, request: Request) -> bool:
    own = timeline.now.game.commands
    return isinstance(request, Submission) or request.name in own or command_table.find(request.name, own).makes_entry


def decide(timeline: Timeline, line: str, request: Request | None = None, history: History = list) -> Verdict:
    """The verdict on a line. A refused submission is logged, and so is a verdict; any other refusal is raised."""
    request = request or request_in(timeline, line)
    if isinstance(request, Submission):
        verdict = submissions.verdict_on(timeline, _without_link(request))
    elif (spec := command_table.COMMANDS.get(request.name)) and spec.amendment and not _is_games_own(timeline, request):
        with command_table.explained(request.name):
            verdict = spec.amendment(AmendmentContext(timeline, act_for, history), request.rest)
    else:
        verdict = Verdict.accepting(timeline, _ruling(RulingContext.now(timeline), request))
    if verdict.fields.get("how") == "setup":
        _refuse_new_clashes(verdict.moment.game.setup, timeline.now.game.setup)
    verdict.fields["line"] = line
    return verdict


def decide_opening(timeline: Timeline, fields: NewFields) -> Verdict:
    """The verdict on a new match's first entry."""
    moment = timeline.after(fields)
    _refuse_new_clashes(moment.game.setup)
    return Verdict(fields, moment, moment.position.events)


def _refuse_new_clashes(setup: Setup, before: Setup | None = None) -> None:
    """A shortcut may not take a command's name. One that is older than the command keeps it."""
    older = before.name_clashes(command_table.COMMANDS) if before else []
    if faults := [fault for fault in setup.name_clashes(command_table.COMMANDS) if fault not in older]:
        raise SetupFaults(faults)


def _is_games_own(timeline: Timeline, command: Command) -> bool:
    return command.name in timeline.now.game.commands or _is_chained(timeline, command)


def _is_chained(timeline: Timeline, command: Command) -> bool:
    """The host's own words may share a line with the game's commands, which must then not be posted as words."""
    if command.name not in OWN_WORDS:
        return False
    game, chained = timeline.now.game, [name.lower() for name in _CHAINED.findall(command.rest)]
    if any(name in game.commands or (game.host_judges and name in OWN_WORDS) for name in chained):
        return True
    if other := next((name for name in chained if name in command_table.COMMANDS), None):
        raise Refusal("usage", f"{other} would be posted as part of your words. Give it a line of its own.")
    return False


def act_for(point: RulingContext, line: str) -> ActFields:
    """The act that a submission or a ruling would be, at that point of the match."""
    request = request_in(point.timeline, line)
    if isinstance(request, Command):
        return _ruling(point, request)
    sent = replace(_without_link(request), allowed=point.allowed_for(request.seat))
    return submissions.move_fields(point.timeline, point.position, sent, is_confirmed=True)


def _without_link(sent: Submission) -> Submission:
    if sent.sent is not None and sent.took is None:
        raise Refusal("usage", "A message link can time only the step in play. Give the seconds, as in (104s).")
    return replace(sent, sent=None)


def _ruling(point: RulingContext, command: Command) -> ActFields:
    game, names = point.position.game, point.timeline.details.names
    if command.name == "/award":
        refuse_award_of_a_counter(point, command.rest)
    if command.name not in game.commands and not _is_chained(point.timeline, command):
        return _common_ruling(point, command)
    if command.name in command_table.COMMANDS:
        # Where the game has its own form of a common ruling, the plain form is still recorded as that ruling.
        with suppress(Refusal):
            return _common_ruling(point, command)
    line = f"{command.name} {command.rest}"
    line, reason = without_reasons(line) if game.host_judges else (line, "")
    commands = game.read_command(own_pictures.with_digests(line, names), lambda word: seat_named(word, names))
    return act_fields(Act("command", move=commands, reason=reason))


def _common_ruling(point: RulingContext, command: Command) -> ActFields:
    game = point.position.game
    spec = command_table.find(command.name, game.commands)
    if spec.ruling is None:
        raise Refusal("usage", f"{command.name} cannot stand there: give a submission or a ruling.")
    known = (*command_table.COMMANDS, *game.commands)
    chained = [name for name in _CHAINED.findall(command.rest) if name.lower() in known]
    if chained and "REASON" in spec.arguments:
        raise Refusal("usage", f"{chained[0]} would be posted as part of the reason. Give it a line of its own.")
    with command_table.explained(command.name):
        return spec.ruling(point, command.rest)
