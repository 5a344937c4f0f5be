"""The host's messages in the desk's words. They are written for a terminal, where they name commands and options."""

from __future__ import annotations

import re
from typing import NamedTuple

from host import screen
from host.history.log import what_was_entered
from host.session.remarks import TO_MEND
from matches.record.entry_types import Entry
from rules.seats import Pair, Seat, named

REWORDED = {
    r"Choose another --id\.": "Choose another short id.",
    r" Try --as .*host\.": "",
    r"If you mean it, add --live\.": "If you mean it, tick the box.",
    r"--live would show it all\.": "Tick the box to show it all.",
    r"For the record itself, add --as host\.": "For a backup, use Back up or Hand over.",
    r" `dmhost (list|games)` (shows|lists) [^.]+\.": "",
    r": /post last puts them in the outbox\.": ". The match's screen offers them.",
    r"Make one with: dmhost backup -o FILE|Ask for a file from `dmhost backup`\.": "Ask for a file from Hand over.",
    r" `dmhost verify` checks it\.": " Open it in a browser.",
    r"To use it: dmhost channel .*": "Pick it under Discord, if you want it.",
    r" See `dmhost player`\.": "",
    r"If it is one of them: dmhost player NAME --alias .*": "If it is one of them, add that chat name under People.",
    r" Give it with: dmhost (player .* --discord USER_ID|channel \S+ \S+ LINK)": "",
    r"\n?Or answer the questions of: dmhost discord": "",
    r"dmhost channel \S+ \S+ (--hidden|WHERE)|dmhost play --discord": "see Discord",
    r" (with|Use) `dmhost channel`": " under Discord",
    r", with --hidden,": "",
    r"Check them: dmhost discord \S+": "Check them under Discord.",
    r"Run `dmhost discord`(, and give it a new one| to set it up.*)\.": "Give it under Discord.",
    r"Give the theme again: dmhost config theme": "Choose the season's look again.",
    r"(?<=: )dmhost edit (\S+) --void": r"make \1 void, under its Details.",
    r": /clock ready": ", press Both ready.",
    r", or /clock resume\.": ", or until you press Resume.",
    r"\. /skip it,": ". Skip it,",
    r"Then /skip whatever did arrive, and /send the rest": "Then skip whatever did arrive, and send the rest",
    r" ?`dmhost check` looks much harder\.": "",
    r" See /inbox\.": "",
    r"Give the seconds that it took, as in: .*": "Put the seconds that it took in the box called time taken.",
    r"\S.* is the script that the match already has\. .*": "That is the script that the match already has.",
    r"So /fix would refuse this\.": "So this cannot be the fix.",
    r"overrule the game: make its changes with .*": "press Overrule the game.",
    r"/winner ends the series": "Name the winner, to end the series",
    r"/enforce (.{1,40}?) resubmit costs": "Resubmit costs",
    r"/enforce .{1,40}? plays the turn": "Enforce plays the turn",
    r"(If the slip is .{1,40}'s, )?/enforce .{1,40}? does this: .*": "",
}
"""Each pattern, and what takes its place. The last kind is left out, since a button says the same."""
_ENDS_IN_COMMAND = re.compile(r"(?P<text>.*?:) (?P<line>/(?P<name>undo|fix|forfeit|post|clock|by-hand)\b.*)", re.DOTALL)
_BUTTONS = {
    "undo": "Undo…",
    "fix": "Fix it…",
    "forfeit": "Forfeit…",
    "post": "Post it…",
    "clock": "Set the clock…",
    "by-hand": "Judge by hand…",
}
_RULINGS = {"timeout": "Time-out", "enforce": "Enforced"}


class Remark(NamedTuple):
    text: str
    button: str = ""
    line: str = ""
    """What the button puts in the message box."""


def for_page(message: str, names: Pair[str] | None = None) -> str:
    for pattern, replacement in REWORDED.items():
        message = re.sub(pattern, replacement, message)
    return named(message, names) if names else screen.without_names(message)


def remark_of(message: str, names: Pair[str]) -> Remark:
    """A command that the remark ends by offering becomes a button."""
    text = for_page(message, names)
    found = _ENDS_IN_COMMAND.fullmatch(text)
    if found and found["text"].endswith(TO_MEND):
        return Remark(found["text"].removesuffix(TO_MEND), "Mend the script…")
    return Remark(found["text"], _BUTTONS[found["name"]], found["line"]) if found else Remark(text)


def entered(entry: Entry, names: Pair[str]) -> str:
    """An entry's heading. That of a ruling is in words, since the host pressed a button and typed no command."""
    if entry["kind"] == "timeout" or entry["kind"] == "enforce":
        heading = f"{_RULINGS[entry['kind']]}: {Seat(entry['seat'])}"
    elif entry["kind"] == "command":
        # The table's commands have no other name.
        heading = what_was_entered(entry)
    else:
        heading = re.sub(r"^/([a-z])", lambda found: found[1].upper(), what_was_entered(entry))
    return named(heading, names)
