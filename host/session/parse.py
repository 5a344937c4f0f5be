"""Reading a console line: who it is from and how long they took, or which command it is."""

from __future__ import annotations

import re
from dataclasses import dataclass

from matches.names import LONGEST_LINE, cleaned, name_key
from matches.players import no_such_player, seat_named
from rules.events import Ambiguous, Refusal
from rules.seats import SEATS, Pair, Seat

DISCORD_EPOCH_MS = 1420070400000
LONGEST_TIME = 10**6

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AP]\.?M\.?)?"
_DAY = r"(?:Today|Yesterday|\d{1,4}[./-]\d{1,2}[./-]\d{1,4})(?: at|,)? "
_WHEN = rf"(?:{_DAY})?{_CLOCK}"
_WHO = r"(?P<who>[^\n]{1,80}?)"
_HEADERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\[{_WHEN}\] ?(?P<who>[^\n:]{{1,80}}):",
        rf"{_WHO} ?[—–] ?{_WHEN}(?!\S)",
        rf"{_WHO},? +\[{_WHEN}\] *$",
        rf"{_WHO}(?: - | {{2}}){_WHEN} *$",
    )
]
_CELL = re.compile(r"\b[a-z]\d{1,2}\b", re.IGNORECASE)
_WEBHOOK = re.compile(r"/webhooks/\d+/[\w-]+")
_TIMED = re.compile(r"(?P<who>[^:]{1,80}?) *\((?P<time>[^()]{1,200})\) *:")
_DURATION = re.compile(
    r"(?:(?P<minutes>[0-9]{1,4})(?::(?=[0-5][0-9]\b)|m(?:in)?))?"
    r"(?:(?P<seconds>[0-9]{1,6})(?:\.[0-9]+)?(?:s|secs?|seconds?)?)?"
)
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


def parse(line: str, names: Pair[str], verbatim: bool = False) -> Submission | Command:
    """With `verbatim`, a player's text may itself begin with a name and a colon."""
    if line.startswith("/"):
        name, rest = first_word(line)
        return Command(name.lower(), rest)
    seat, time, text = sender(line, names)
    text = _without_headers(text, seat, names, verbatim)
    if not text:
        raise Refusal("usage", f"There is no message after {seat}'s name.")
    if time is None:
        return Submission(seat, text)
    return Submission(seat, text, sent=link_time(time)) if "://" in time else Submission(seat, text, seconds_in(time))


def first_word(text: str) -> tuple[str, str]:
    """The first word, and all that follows it."""
    words = text.split(None, 1)
    return words[0] if words else "", words[1] if len(words) > 1 else ""


def seconds_in(time: str) -> int:
    found = _DURATION.fullmatch("".join(time.lower().split()))
    if not found or not found[0]:
        raise Refusal("usage", f"“{time[:40]}” is not a time. Write 104s, 1:44 or a Discord message link.")
    return min(LONGEST_TIME, 60 * int(found["minutes"] or 0) + int(found["seconds"] or 0))


def link_time(link: str) -> float:
    found = _LINK.fullmatch(link.strip())
    if not found:
        raise Refusal("usage", "That is not a Discord message link. Use Copy Message Link on the message.")
    return ((int(found[1]) >> 22) + DISCORD_EPOCH_MS) / 1000


def sender(line: str, names: Pair[str]) -> tuple[Seat, str | None, str]:
    who, colon, text = line.partition(":")
    if colon and (seat := seat_named(who, names)):
        return seat, None, text
    if (timed := _TIMED.match(line)) and (seat := seat_named(timed["who"], names)):
        return seat, timed["time"], line[timed.end() :]
    if header := _header(line):
        if seat := _author(header["who"], names):
            return seat, None, line
        raise no_such_player(header["who"], names)
    if colon and len(who) <= 80 and "\n" not in who:
        raise no_such_player((timed["who"] if timed else who).strip(), names)
    raise Refusal("usage", f"Begin with the player's name, as in “{names.dmo}: …”, or with / for a command. Try /help.")


def _header(text: str) -> re.Match[str] | None:
    first_line = text.partition("\n")[0][:200]
    return next(filter(None, (pattern.match(first_line) for pattern in _HEADERS)), None)


def _author(nickname: str, names: Pair[str]) -> Seat | None:
    """Chat platforms put a tag or a role after a name, but never cut it short."""
    key = name_key(nickname.strip(" *@"))
    for seat in sorted(SEATS, key=lambda seat: -len(names[seat])):
        name = name_key(names[seat]).strip(" *@") or name_key(names[seat])
        if key.startswith(name) and not key[len(name) : len(name) + 1].isalnum() and not _CELL.search(key, len(name)):
            return seat
    return None


def _without_headers(text: str, seat: Seat, names: Pair[str], verbatim: bool) -> str:
    lines, kept = text.strip().split("\n"), []
    for number, line in enumerate(lines):
        header = _by_a_player(line.strip(), names) if number == 0 or not verbatim else None
        if header is None and number == 0 and not verbatim:
            header = _less_certain(line.strip(), text, names)
        author, message = header or (None, line)
        if author is seat.other:
            raise Ambiguous(f"This is entered for {seat}, but it is headed as {author}'s message.")
        if message or not header:
            kept.append(message)
    return "\n".join(kept).strip()


def _by_a_player(line: str, names: Pair[str]) -> tuple[Seat | None, str] | None:
    """The player whose name and time begin this line, and what follows them."""
    header = _header(line)
    author = header and _author(header["who"], names)
    return (author, line[header.end() :].strip()) if header and author else None


def _less_certain(line: str, text: str, names: Pair[str]) -> tuple[Seat | None, str] | None:
    """A nickname with a time, or a player's bare name. Neither counts where it could be part of the move."""
    if header := _header(line):
        rest = line[header.end() :].strip()
        stands_apart = line.startswith("[") or (not rest and "\n" in text.strip())
        return (None, rest) if stands_apart and not _CELL.search(header["who"]) else None
    who, _, rest = line.partition(":")
    if ":" in line and text.count(":") == 1 and name_key(who.strip()) in map(name_key, names):
        return seat_named(who, names), rest.strip()
    return None
