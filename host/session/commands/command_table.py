"""The one table of console commands, from which come dispatch, help, completion and the manual."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from host.outbox.verdict import Verdict
from host.session.answer import Answer
from host.session.commands import announcements, clock_commands, corrections, inbox_commands, queries, rulings
from host.session.lines.parse import CLOCK_LIMIT, Misuse
from matches.record.entry_types import ActFields
from rules.events import Refusal

PLAYER = "NAME"
"""Among a command's completions, this stands for each player's name."""


class CommandSpec(NamedTuple):
    """A command has one of the three handlers. Without any, the front end supplies it."""

    arguments: str
    does: str
    completions: tuple[str, ...] = ()
    ruling: Callable[[rulings.RulingContext, str], ActFields] | None = None
    amendment: Callable[[corrections.AmendmentContext, str], Verdict] | None = None
    query: Callable[[queries.QueryContext, str, Answer], Answer | None] | None = None
    """It fills in the answer that it is given, or answers with another."""

    @property
    def makes_entry(self) -> bool:
        return bool(self.ruling or self.amendment)


def _help(context: queries.QueryContext, rest: str, answer: Answer) -> None:
    listed = (name for name in COMMANDS if name not in OVERRULINGS or name not in context.timeline.now.game.commands)
    answer.tell(*(f"{f'{name} {COMMANDS[name].arguments}':<30} {COMMANDS[name].does}" for name in listed))
    queries.notation(context, answer)


OVERRULINGS = {
    "/put": ("CELLS NAME [PIECE]", "Overrule: put a piece there. Any overruling may end in -- and a reason."),
    "/move": ("FROM TO", "Overrule: move a piece."),
    "/clear": ("CELLS", "Overrule: take the pieces off."),
    "/reveal": ("CELLS", "Overrule: turn pieces face up."),
    "/hide": ("CELLS", "Overrule: turn pieces face down."),
    "/paint": ("CELLS [COLOUR] [TEXT]", "Overrule: paint cells, in a script's match."),
    "/add": ("NAME COUNTER NUMBER", "Overrule: add to a counter. /add NAME hand CARD gives a card."),
    "/set": ("NAME COUNTER NUMBER", "Overrule: set a counter."),
    "/pay": ("NUMBER COUNTER to COUNTER", "Overrule: move that much."),
    "/take": ("CARD NAME hand", "Overrule: take a card away."),
    "/deal": ("NUMBER PILE to PILE", "Overrule: move the first cards."),
    "/turn": ("NAME", "Overrule: say whose turn it is."),
}

COMMANDS = {
    "/timeout": CommandSpec("NAME", "The player's time ran out.", (PLAYER,), rulings.time_out),
    "/enforce": CommandSpec(
        "NAME", "Apply the game's rule to the submission just refused.", (PLAYER,), rulings.enforce
    ),
    "/undo": CommandSpec(
        "[REASON]",
        "Take back the last thing that you did: a move, a ruling, a fix or your own words.",
        amendment=corrections.undo,
    ),
    "/fix": CommandSpec(
        "N LINE [-- REASON]",
        "Put LINE in place of entry N. Also /fix N drop, /fix after N LINE and /fix setup KEY=VALUE.",
        ("after", "setup"),
        amendment=corrections.fix,
    ),
    "/award": CommandSpec(
        "NAME POINTS REASON", "Add points, or take them with a minus sign.", (PLAYER,), rulings.award
    ),
    "/forfeit": CommandSpec(
        "NAME REASON", "The player loses the game; in a series, the bout.", (PLAYER,), rulings.forfeit
    ),
    "/winner": CommandSpec("NAME REASON", "End the match, or settle a tie.", (PLAYER,), rulings.winner),
    **{
        name: CommandSpec(arguments, does, (PLAYER,) * arguments.startswith(PLAYER), partial(rulings.overrule, name))
        for name, (arguments, does) in OVERRULINGS.items()
    },
    "/note": CommandSpec("TEXT", "A remark for the record, never posted.", amendment=corrections.note),
    "/say": CommandSpec("TEXT", "Post your own words to the room.", amendment=corrections.say),
    "/tell": CommandSpec("NAME TEXT", "Post your own words to one player.", (PLAYER,), amendment=corrections.tell),
    "/post": CommandSpec(
        "WHAT [for NAME]",
        "Post the time, score, board, rules, last step's posts, who has submitted, a refusal, or a card or rule.",
        ("time", "score", "board", "rules", "last", "submitted", "refusal"),
        query=announcements.post,
    ),
    "/check": CommandSpec("LINE", "What a line would do. Nothing is logged.", query=queries.check),
    "/moves": CommandSpec("[NAME]", "An awaited player's legal moves.", (PLAYER,), query=queries.moves),
    "/log": CommandSpec("[TEXT]", "The last ten entries, or those that hold TEXT.", query=queries.log),
    "/explain": CommandSpec(
        "N [VIEW]",
        "Why entry N, or a step such as turn 7, came out so. With public or a name, the answer goes to the outbox.",
        query=queries.explain,
    ),
    "/show": CommandSpec("[VIEW]", "The position.", ("public", PLAYER, "host"), query=queries.show),
    "/rules": CommandSpec("[TEXT]", "The rules in force, or the rules and cards that hold TEXT.", query=queries.rules),
    "/inbox": CommandSpec("", "The messages that the bot has read, and that wait for you.", query=inbox_commands.show),
    "/accept": CommandSpec(
        "[untimed]",
        "Enter the inbox's first message, and post the result. With untimed, a late move stands.",
        ("untimed",),
        query=inbox_commands.accept,
    ),
    "/dismiss": CommandSpec(
        "[all]", "Drop the inbox's first message, or all of them.", ("all",), query=inbox_commands.dismiss
    ),
    "/copy": CommandSpec(
        "[N|text]", "Copy the outbox's next item, item N, or the text that a picture carries.", ("text",)
    ),
    "/skip": CommandSpec(
        "[N|all]", "Drop the outbox's next item, item N or all of them.", ("all",), query=queries.skip
    ),
    "/send": CommandSpec("", "Post the outbox to the match's Discord channels."),
    "/posted": CommandSpec(
        "[LINK]",
        "You have posted all that waits. The players' time starts now, or when that Discord message was sent.",
        query=clock_commands.posted,
    ),
    "/clock": CommandSpec(
        "[pause|resume|ready|[+]TIME [for NAME]]",
        "Show, pause or resume the clock, end the preparation, or set the time left. A + adds to it.",
        ("pause", "resume", "ready", "limit"),
        query=clock_commands.clock,
    ),
    CLOCK_LIMIT: CommandSpec(
        "TIME|none", "Change the time for a turn from now on, and tell the room.", ruling=rulings.new_limit
    ),
    "/help": CommandSpec("", "This list, and how to write this step's move.", query=_help),
    "/quit": CommandSpec("", "Leave. Everything is already saved.", query=queries.leave),
}


def find(name: str, games_own: Iterable[str] = ()) -> CommandSpec:
    if spec := COMMANDS.get(name):
        return spec
    close = get_close_matches(name[:40], [*COMMANDS, *games_own], 1)
    hint = f"Did you mean {close[0]}?" if close else "Try /help."
    raise Refusal("usage", f"There is no command {name[:40]}. {hint}")


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn a handler's Misuse into a refusal that says how to write the command."""
    try:
        yield
    except Misuse as misuse:
        spec = COMMANDS[name]
        how = f"Write: {name} {spec.arguments}".strip()
        raise Refusal("usage", f"{misuse} {how}" if misuse.args else f"{how}. {spec.does}") from None
