"""The console's commands, for help, completion and the manual."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from rules.events import Refusal


class Word(NamedTuple):
    arguments: str
    does: str
    is_entry: bool = False


COMMANDS = {
    "/timeout": Word("NAME", "The player's time ran out.", True),
    "/enforce": Word("NAME", "Apply the game's rule to the submission just refused.", True),
    "/undo": Word("[REASON]", "Take back the latest entry that still stands.", True),
    "/fix": Word(
        "N LINE [-- REASON]",
        "Put LINE in place of entry N. Also /fix N drop, /fix after N LINE and /fix setup KEY=VALUE.",
        True,
    ),
    "/award": Word("NAME POINTS REASON", "Add points, or take them with a minus sign.", True),
    "/forfeit": Word("NAME REASON", "The player loses the game; in a series, the bout.", True),
    "/winner": Word("NAME REASON", "End the match, or settle a tie.", True),
    "/note": Word("TEXT", "A remark for the record, never posted.", True),
    "/check": Word("LINE", "What a line would do. Nothing is logged."),
    "/moves": Word("[NAME]", "An awaited player's legal moves."),
    "/log": Word("[TEXT]", "The last ten entries, or those that hold TEXT."),
    "/explain": Word("N [VIEW]", "Why entry N came out so. With public or a name, the answer goes to the outbox."),
    "/show": Word("[VIEW]", "The position."),
    "/rules": Word("[TEXT]", "The rules in force, or those that hold TEXT."),
    "/copy": Word("[N]", "Copy the outbox's next item, or item N."),
    "/skip": Word("[N|all]", "Drop the outbox's next item, item N or all of them."),
    "/send": Word("", "Post the outbox to the match's Discord channels."),
    "/posted": Word("[LINK]", "Start the clock: now, or when that Discord message was sent."),
    "/clock": Word("[pause|resume|SECONDS]", "Show, pause, resume or set the clock."),
    "/help": Word("", "This list, and how to write this step's move."),
    "/quit": Word("", "Leave. Everything is already saved."),
}


def usage(name: str, fault: str = "") -> Refusal:
    word = COMMANDS[name]
    return Refusal("usage", f"{fault} Write: {name} {word.arguments}".strip() + (f". {word.does}" if not fault else ""))


def unknown_command(name: str, games_own: Iterable[str] = ()) -> Refusal:
    if name in COMMANDS:
        return Refusal("usage", f"{name} cannot stand there: give a submission or a ruling.")
    close = get_close_matches(name[:40], [*COMMANDS, *games_own], 1)
    hint = f"Did you mean {close[0]}?" if close else "Try /help."
    return Refusal("usage", f"There is no command {name[:40]}. {hint}")
