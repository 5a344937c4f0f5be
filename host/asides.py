"""The console commands that make no entry."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING

from host import delivery, judge, lines, pictures, posts
from host.answer import Answer
from host.lines import Command
from host.log import log_lines
from host.vocabulary import COMMANDS, unknown_command, usage
from matches.timeline import BrokenLater
from rules import catalogue, referee
from rules.events import Illegal, Refusal
from rules.seats import View

if TYPE_CHECKING:
    from host.desk import Desk

MOST_MOVES = 2000


def aside(desk: Desk, command: Command, answer: Answer) -> None:
    if command.name not in _ASIDES:
        raise unknown_command(command.name, desk.timeline.now.game.commands)
    _ASIDES[command.name](desk, command.rest, answer)


def _check(desk: Desk, line: str, answer: Answer) -> None:
    if not line:
        raise usage("/check")
    parsed = judge.parse(desk.timeline, line)
    if isinstance(parsed, Command) and parsed.name in _ASIDES:
        answer.remarks.append(f"{parsed.name} makes no entry, and changes nothing in the game.")
        return
    try:
        verdict = judge.judge(desk.timeline, line, desk.outbox.clock().took)
    except BrokenLater as later:
        standing = set(desk.timeline.now.position.backwards())
        if any(e.reveals for p in later.reached.backwards() if p not in standing for e in p.events):
            raise Illegal(
                f"Entry {later.entry} would no longer be accepted. The reason could reveal a secret.", "correction"
            ) from None
        raise
    if verdict.refusal:
        raise verdict.refusal
    answer.remarks.append("It would be accepted. Nothing is logged.")
    if verdict.fields["kind"] == "move":
        answer.remarks.append(f"Read as: {verdict.fields['move']}")
    if change := verdict.change:
        answer.remarks += change.preview()
    else:
        answer.remarks += judge.foretold(verdict.events)


def _moves(desk: Desk, name: str, answer: Answer) -> None:
    game, names = desk.timeline.now.game, desk.timeline.details.names
    referee.require_in_play(game)
    awaited = list(game.waiting())
    seat = awaited[0] if not name and len(awaited) == 1 else lines.seat_named(name, names)
    if seat is None:
        raise lines.no_such_player(name, names)
    referee.require_awaited(game, seat, "turn")
    moves = [str(move) for move in islice(game.moves(seat), MOST_MOVES + 1)]
    if len(moves) > MOST_MOVES:
        answer.remarks.append(f"{seat} has more than {MOST_MOVES:,} moves, too many to list.")
    else:
        answer.moves = moves
        answer.remarks.append(f"Moves for {seat} ({len(moves)}): {' | '.join(moves) or 'none that can be listed.'}")


def _log(desk: Desk, wanted: str, answer: Answer) -> None:
    answer.remarks += log_lines(desk.timeline, wanted) or [f"No entry holds “{wanted[:40]}”."]


def _explain(desk: Desk, rest: str, answer: Answer) -> None:
    from host.explain import explain_at_desk

    if not rest:
        raise usage("/explain")
    number, view = (*rest.split(None, 1), "host")[:2]
    timeline = desk.timeline
    explain_at_desk(desk, judge.entry_number(timeline, number), lines.view_named(view, timeline.details.names), answer)


def _show(desk: Desk, view: str, answer: Answer) -> None:
    timeline = desk.timeline
    viewer = lines.view_named(view, timeline.details.names) if view else View.PUBLIC
    answer.frame = pictures.bare_frame(timeline, timeline.now.position, viewer)
    answer.remarks += timeline.now.game.hints() if viewer is View.HOST else []


def _rules(desk: Desk, wanted: str, answer: Answer) -> None:
    from host.rule_texts import rule_line

    in_force, bout = desk.timeline.pages(desk.timeline.now), desk.timeline.now.game.bout()
    page = in_force.get(bout[0] if bout else "") or in_force[desk.timeline.game_id]
    pages = [*in_force.values(), catalogue.page("common")] if wanted else [page]
    found = [line for each in pages for line in map(rule_line, each.rules) if wanted.casefold() in line.casefold()]
    answer.remarks += (found or [f"No rule holds “{wanted[:40]}”."]) if wanted else [page.title, *found]


def _help(desk: Desk, rest: str, answer: Answer) -> None:
    game, bout = desk.timeline.now.game, desk.timeline.now.game.bout()
    answer.remarks += [f"{f'{name} {word.arguments}':<30} {word.does}" for name, word in COMMANDS.items()]
    answer.remarks += [f"{name:<30} {does}" for name, does in game.commands.items()]
    answer.remarks.append("\nA submission is NAME: MOVE, or NAME (104s): MOVE with the time that it took.")
    answer.remarks.append("At the prompt, Enter copies the outbox's next item, and Tab switches the name.")
    answer.remarks.append(f"\n{catalogue.page(bout[0] if bout else desk.timeline.game_id).notation}\n")
    for seat, prompt in game.waiting().items():
        answer.remarks.append(
            posts.call(seat, prompt) + (f" For example, {seat}: {prompt.example}" if prompt.example else "")
        )


def _posted(desk: Desk, link: str, answer: Answer) -> None:
    posted = lines.link_time(link) if link else None
    desk.outbox.finish(desk.outbox.due())
    clock = desk.outbox.clock().start(posted)
    clock.save(desk.outbox.state)
    answer.remarks.append(f"Clock: {clock.reading()}.")


def _clock(desk: Desk, word: str, answer: Answer) -> None:
    clock = desk.outbox.clock()
    if word.lower() in ("pause", "resume"):
        clock = clock.pause() if word.lower() == "pause" else clock.resume()
    elif word:
        try:
            clock = clock.set_to(lines.seconds_in(word))
        except Refusal:
            raise usage("/clock") from None
    clock.save(desk.outbox.state)
    answer.remarks.append(f"Clock: {clock.reading()}.")


def _quit(desk: Desk, rest: str, answer: Answer) -> None:
    answer.quits = True


_ASIDES: dict[str, Callable[[Desk, str, Answer], None]] = {
    "/check": _check,
    "/moves": _moves,
    "/log": _log,
    "/explain": _explain,
    "/show": _show,
    "/rules": _rules,
    "/copy": delivery.copy,
    "/skip": delivery.skip,
    "/send": delivery.send,
    "/posted": _posted,
    "/clock": _clock,
    "/help": _help,
    "/quit": _quit,
    "/exit": _quit,
}
