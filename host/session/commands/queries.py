"""The console commands that make no entry."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from host.history import explain as explaining
from host.history.log import log_lines
from host.outbox.queue import Outbox, item_name
from host.outbox.verdict import Verdict
from host.posts import pictures, texts
from host.posts.dialects import Post
from host.posts.rule_texts import look_up, page_in_play, rule_line
from host.session.answer import Answer
from host.session.lines.inbox_storage import InboxStorage
from host.session.lines.parse import Misuse, Submission, first_word
from matches.record.players import no_such_player, seat_named, view_named
from matches.replay.labels import entry_named
from matches.replay.timeline import BreaksLaterLine, Timeline
from rules import catalogue, referee
from rules.events import Illegal
from rules.game import AnyGame
from rules.moves.listing import how_to_write
from rules.seats import SEATS, Seat, View

MOST_MOVES = 2000
_ENTRY_OR_STEP = re.compile(r'"[^"]+"|#?\d+(?!\S)|(?:[^\W\d]+ \d+(?: of \d+)?[,:]? *)+')
HELD_BOARD = "The pictures are left out, since the board is still held back."


class QueryContext(NamedTuple):
    """What these commands work on."""

    outbox: Outbox
    dry_run: Callable[[str], Verdict | None]
    """The verdict that a line would get, or None if it would make no entry."""
    handouts: Callable[[], Iterable[tuple[str, Post | bytes]]]
    """The rules and their pictures, in reading order."""
    inbox: InboxStorage
    enter: Callable[[Submission], Answer]
    answer_to: Callable[[str], Answer]

    @property
    def timeline(self) -> Timeline:
        return self.outbox.match.timeline


def check(context: QueryContext, line: str, answer: Answer) -> None:
    if not line:
        raise Misuse
    try:
        verdict = context.dry_run(line)
    except BreaksLaterLine as later:
        standing = set(context.timeline.now.position.backwards())
        if any(e.reveals for p in later.reached.backwards() if p not in standing for e in p.events):
            raise Illegal(
                f"Entry {later.entry} would no longer be accepted. The reason could reveal a secret.", "correction"
            ) from None
        raise
    if verdict is None:
        answer.tell(f"{first_word(line)[0].lower()} makes no entry, and changes nothing in the game.")
        return
    if verdict.refusal:
        raise verdict.refusal
    answer.tell("It would be accepted. Nothing is logged.")
    if verdict.fields["kind"] == "move":
        answer.tell(f"Read as: {verdict.fields['move']}")
    answer.tell(*verdict.preview())


def moves(context: QueryContext, name: str, answer: Answer) -> None:
    game, names = context.timeline.now.game, context.timeline.details.names
    referee.require_in_play(game)
    awaited = list(game.really_awaited())
    seat = awaited[0] if not name and len(awaited) == 1 else seat_named(name, names)
    if seat is None:
        raise no_such_player(name, names)
    tell_moves(game, seat, answer)


def tell_moves(game: AnyGame, seat: Seat, answer: Answer) -> None:
    referee.require_awaited(game, seat, "turn")
    legal = [str(move) for move in islice(game.in_play.moves(seat), MOST_MOVES + 1)]
    if len(legal) <= MOST_MOVES and not game.in_play.lists_all_moves(seat):
        some = f" These are among them: {' | '.join(legal)}" if legal else ""
        answer.tell(f"{seat}'s moves are too many to list. {how_to_write(game.in_play.shape(seat), True)}{some}")
    elif len(legal) > MOST_MOVES:
        answer.tell(f"{seat} has more than {MOST_MOVES:,} moves, too many to list.")
    else:
        answer.moves = legal
        answer.tell(f"Moves for {seat} ({len(legal)}): {' | '.join(legal) or 'none that can be listed.'}")


def log(context: QueryContext, wanted: str, answer: Answer) -> None:
    answer.tell(*(log_lines(context.timeline, wanted) or [f"No entry holds “{wanted[:40]}”."]))


def explain(context: QueryContext, rest: str, answer: Answer) -> None:
    if not rest:
        raise Misuse
    outbox, match, found_step = context.outbox, context.outbox.match, _ENTRY_OR_STEP.match(rest)
    which, viewer = (found_step[0], rest[found_step.end() :].strip()) if found_step else (rest, "")
    number, view = (
        entry_named(match.timeline, which.strip('"')),
        view_named(viewer or "host", match.timeline.details.names),
    )
    found = explaining.explain(match, number, view)
    post = found.post(match.timeline)
    if view is not View.HOST and outbox.holds_board():
        found.frames.clear()
        answer.tell(HELD_BOARD)
    paths = explaining.save_frames(match, number, view, found) if outbox.draws else {}
    if view.sees_both:
        answer.tell(*(block.text for block in post), *(f"Picture {when}: {path}" for when, path in paths.items()))
        answer.tell(f"To put this in the outbox: /explain {number} public, or with a player's name.")
        return
    answer.add_post(outbox, view, "explanation", [post, *paths.values()])


def show(context: QueryContext, view: str, answer: Answer) -> None:
    timeline = context.timeline
    viewer = view_named(view, timeline.details.names) if view else View.PUBLIC
    answer.frame = pictures.bare_frame(timeline, timeline.now.position, viewer)
    answer.tell(*timeline.now.game.observe(viewer).hints)


def rules(context: QueryContext, wanted: str, answer: Answer) -> None:
    if wanted:
        answer.tell(*(look_up(context.timeline, wanted) or [f"No rule holds “{wanted[:40]}”."]))
    else:
        page = page_in_play(context.timeline)
        answer.tell(page.title, *map(rule_line, page.rules))


def notation(context: QueryContext, answer: Answer) -> None:
    """The part of `/help` that comes from the game."""
    game, bout = context.timeline.now.game, context.timeline.now.game.bout()
    answer.tell(*(f"{name:<30} {does}" for name, does in game.commands.items()))
    answer.tell("\nA submission is NAME: MOVE, or NAME (104s): MOVE with the time that it took.")
    answer.tell(f"\n{catalogue.page(bout[0] if bout else context.timeline.game_id).notation}\n")
    answer.tell(*(how_to_move(game, seat) for seat in SEATS))


def how_to_move(game: AnyGame, seat: Seat) -> str:
    """Nothing, if the player is not awaited."""
    if (prompt := game.really_awaited().get(seat)) is None:
        return ""
    example = f" For example, {seat}: {prompt.example}" if prompt.example else ""
    form = how_to_write(game.in_play.shape(seat))
    return " ".join(filter(None, (texts.prompt_sentence(seat, prompt), form))) + example


def skip(context: QueryContext, which: str, answer: Answer) -> None:
    items = context.outbox.skip(which)
    is_one = len(items) == 1 or which.lower() != "all"
    answer.tell(f"Skipped: {item_name(items[0]) if is_one else f'{len(items)} items'}.")


def leave(context: QueryContext, rest: str, answer: Answer) -> None:
    answer.quits = True
