"""Reading a console line: who it is from and how long they took, or which command it is."""

from __future__ import annotations

import re
from dataclasses import dataclass

from host.session.lines.headers import Stranger, first_header, without_headers
from matches.record.names import LONGEST_LINE, cleaned
from matches.record.players import no_such_player, seat_named
from rules import timing
from rules.events import Refusal
from rules.moves.exact import ChatNames
from rules.seats import Pair, Seat

DISCORD_EPOCH_MS = 1420070400000
CLOCK_LIMIT = "/clock limit"
NO_ALIASES: ChatNames = Pair((), ())

_WEBHOOK = re.compile(r"/webhooks/\d+/[\w-]+")
_TIMED = re.compile(r"(?P<who>[^:]{1,80}?) *\((?P<time>[^()]{1,200})\) *:")
_LINK = re.compile(r"<?https://(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d+|@me)/\d+/([0-9]{15,20})/?>?")


@dataclass(frozen=True)
class Submission:
    seat: Seat
    text: str
    took: int | None = None
    sent: float | None = None
    """When the message was sent, by the chat's own clock."""
    message_id: str = ""
    """The chat's id for the message, by which it is entered at most once."""
    edited: bool = False
    is_headed: bool = False
    """Whether a copied header names the sender, so that the name is not just the host's word."""
    allowed: int | None = None
    """The seconds up to the sender's deadline, if the clock knows better than their prompt does."""


@dataclass(frozen=True)
class Command:
    name: str
    rest: str = ""


class Misuse(Exception):
    """A command that is not written as it should be. Whoever catches it adds how to write it."""


def checked_line(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise Refusal("usage", f"A line is at most {LONGEST_LINE:,} characters, and this one is longer.")
    if _WEBHOOK.search(line):
        raise Refusal(
            "usage", "That holds a webhook's address, which must stay out of the record. Use `dmhost channel`."
        )
    return cleaned(line).strip()


def parse(line: str, names: Pair[str], verbatim: bool = False, aliases: ChatNames = NO_ALIASES) -> Submission | Command:
    """With `verbatim`, a player's text may itself begin with a name and a colon."""
    if line.startswith("/"):
        name, rest = first_word(line)
        if ";" in name:
            name, rest = name.partition(";")[0], line[line.index(";") :]
        if name.lower() == "/clock" and first_word(rest)[0].lower() == "limit":
            return Command(CLOCK_LIMIT, first_word(rest)[1])
        return Command(name.lower(), rest)
    seat, time, text = sender(line, names, aliases)
    is_headed = ":" in text and first_header(text, chat_names(names, aliases), verbatim) is not None
    text = without_headers(text, seat, chat_names(names, aliases), verbatim)
    if not text:
        raise Refusal("usage", f"There is no message after {seat}'s name.")
    if time is not None and "://" in time:
        return Submission(seat, text, sent=link_time(time), is_headed=is_headed)
    return Submission(seat, text, None if time is None else seconds_in(time), is_headed=is_headed)


def first_word(text: str) -> tuple[str, str]:
    """The first word, and all that follows it."""
    words = text.split(None, 1)
    return words[0] if words else "", words[1] if len(words) > 1 else ""


def seconds_in(time: str) -> int:
    seconds = timing.seconds_in(time)
    if seconds is None:
        raise Refusal("usage", f"“{time[:40]}” is not a time. Write {timing.EXAMPLES}.")
    return seconds


def link_time(link: str) -> float:
    found = _LINK.fullmatch(link.strip())
    if not found:
        raise Refusal("usage", "That is not a Discord message link. Use Copy Message Link on the message.")
    return time_of_id(int(found[1]))


def time_of_id(message_id: int) -> float:
    return ((message_id >> 22) + DISCORD_EPOCH_MS) / 1000


def chat_names(names: Pair[str], aliases: ChatNames) -> ChatNames:
    return Pair.of(lambda seat: (names[seat], *aliases[seat]))


def timed_sender(line: str, names: Pair[str]) -> Seat | None:
    """The player of a line such as `Ana (12s): c3`."""
    timed = _TIMED.match(line)
    return seat_named(timed["who"], names) if timed and timing.seconds_in(timed["time"]) is not None else None


def sender(line: str, names: Pair[str], aliases: ChatNames = NO_ALIASES) -> tuple[Seat, str | None, str]:
    who, colon, text = line.partition(":")
    if colon and (seat := seat_named(who, names)):
        return seat, None, text
    if (timed := _TIMED.match(line)) and (seat := seat_named(timed["who"], names)):
        return seat, timed["time"], line[timed.end() :]
    if header := first_header(line, chat_names(names, aliases)):
        if header.author:
            return header.author, None, line
        raise Stranger(header.who)
    if colon and len(who) <= 80 and "\n" not in who:
        raise no_such_player((timed["who"] if timed else who).strip(), names)
    raise Refusal("usage", f"Begin with the player's name, as in “{names.dmo}: …”, or with / for a command. Try /help.")
