"""The header that comes with a message copied from a chat: who sent it, and when."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from matches.record.names import name_key
from rules.events import Ambiguous
from rules.moves.exact import ChatNames
from rules.seats import SEATS, Seat

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]\.? ?M\b\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?|(?:\d{1,2} )?[A-Z][a-z]{2,8}\.?(?: \d{1,2}(?:st|nd|rd|th)?)?,? \d{2,4}"
_DAY = rf"(?:Today|Yesterday|(?:Last )?(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|{_DATE})(?: at|,)? "
_WHEN = rf"(?P<when>{_CLOCK}, (?:{_DATE})|(?:{_DAY})?{_CLOCK})"
_WHO = r"(?P<who>[^\n]{1,80}?)"
# These are long, and a message without a colon needs none of them, so `re` compiles each when it is first used.
_ONE_LINE = (
    rf"\[{_WHEN}\] ?(?P<who>[^\n:]{{1,80}}):",
    rf"{_WHEN} - (?P<who>[^\n:]{{1,80}}):",
    rf"{_WHO} ?[—–] ?{_WHEN}(?!\S)",
    rf"{_WHO},? +\[{_WHEN}\]:? *$",
    rf"{_WHO}(?: - | {{2}}){_WHEN} *$",
    r"> (?P<when>)(?P<who>[^\n:]{1,80}): *$",
)
_OVER_LINES = (
    r"(?im)^(?P<who>[^\n]{1,80})\n(?: ?(?:\[[^\n]{1,20}\],?|APP|BOT|OP|Role icon,[^\n]*) ?\n){0,3}"
    rf"(?P<dash> *[—–]\s*)? *{_WHEN} *$"
)
_ONLY_A_TIME = rf"(?i)\[?{_WHEN}\]?"
_UNSEEN = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_TAG = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_CELL = re.compile(r"\b[a-z]\d{1,2}\b", re.IGNORECASE)


class Stranger(Ambiguous):
    """The message is headed by someone who is not known to be a player. It is not logged."""

    def __init__(self, who: str) -> None:
        self.who = " ".join((_TAG.sub(" ", who).strip(" *@~") or who).split())
        super().__init__(
            f"This is headed “{self.who}”, who is not known as either player. If it is one of them: "
            f'dmhost player NAME --alias "{self.who}"'
        )


class Header(NamedTuple):
    who: str
    author: Seat | None
    rest: str
    """What follows it on the same line."""


def first_header(text: str, names: ChatNames, verbatim: bool = False) -> Header | None:
    lines = _lines(text, names)
    return _header(lines[0], names, True, len(lines) > 1) or (None if verbatim else _bare_name(lines, names))


def without_headers(text: str, seat: Seat, names: ChatNames, verbatim: bool) -> str:
    """The message itself, if every header in it is that player's. A `verbatim` text can have only its first."""
    if ":" not in text:
        return text.strip()
    lines, kept, found = _lines(text, names), [], False
    for number, line in enumerate(lines):
        is_first, has_more = number == 0, number + 1 < len(lines)
        header = first_header(text, names, verbatim) if is_first else None
        if not (is_first or verbatim):
            header = _header(line, names, False, has_more)
        if header and header.author is None:
            raise Stranger(header.who)
        if header and header.author is not seat:
            raise Ambiguous(f"This is entered for {seat}, but it is headed as {header.author}'s message.")
        is_time = has_more and (is_first or not verbatim) and re.fullmatch(_ONLY_A_TIME, line.strip())
        found = found or bool(header or is_time)
        if not is_time and (not header or header.rest):
            kept.append(header.rest if header else line)
    return "\n".join(kept).strip() if found else text.strip()


def _lines(text: str, names: ChatNames) -> list[str]:
    """With each header on one line."""

    def joined(found: re.Match[str]) -> str:
        who = found["who"].strip()
        could_be_a_move = _CELL.search(who) or not re.search(r"[^\W\d]", who)
        is_header = found["dash"] or _author(who, names) or (not could_be_a_move and found.start() == 0)
        return f"{who} — {found['when']}" if is_header and not re.fullmatch(_ONLY_A_TIME, who) else found[0]

    plain = re.sub("[\u00a0\u202f\u2009]", " ", _UNSEEN.sub("", text)).strip()
    return re.sub(_OVER_LINES, joined, plain).split("\n")


def _header(line: str, names: ChatNames, is_first: bool, has_more: bool) -> Header | None:
    """A player's name with a time is always a header. Any other words with a time are one only if they stand apart."""
    line = line.strip()
    found = next(filter(None, (re.match(pattern, line[:200], re.IGNORECASE) for pattern in _ONE_LINE)), None)
    if found is None or not (found["when"] or has_more):
        return None
    who, rest = found["who"].strip(), line[found.end() :].strip()
    if author := _author(who, names):
        return Header(who, author, rest)
    is_dated = not re.fullmatch(r"[\d:]*", found["when"])
    stands_apart = found.start("when") < 2 or (has_more and not rest)
    return Header(who, None, rest) if is_dated or (stands_apart and is_first and not _CELL.search(who)) else None


def _bare_name(lines: Sequence[str], names: ChatNames) -> Header | None:
    """`Ben: c3`, unless it begins a list such as an army's, in which Ben may be a piece."""
    who, colon, rest = lines[0].partition(":")
    author = next((seat for seat in SEATS if name_key(who.strip()) in map(name_key, names[seat])), None)
    is_list = any(re.match(r"[^:\n]{1,40}:(?!\S*:)", line) for line in (rest, *lines[1:]) if not line.startswith(" :"))
    return Header(who, author, rest.strip()) if colon and author and not is_list else None


def _author(who: str, names: ChatNames) -> Seat | None:
    """Chat platforms put a tag or a role before or after a name, but never cut it short."""
    for text in (who, _TAG.sub(" ", who)):
        if whole := [seat for seat in SEATS if _key(text) in map(_key, names[seat])]:
            return whole[0] if len(whole) == 1 else None
    key, found = _key(_TAG.sub(" ", who)), []
    for seat, name in sorted(((s, _key(name)) for s in SEATS for name in names[s]), key=lambda pair: -len(pair[1])):
        key, count = re.subn(rf"(?<![\w'.-]){re.escape(name)}(?![\w'.-])", " ", key)
        found += [seat] if count else []
    return found[0] if len(set(found)) == 1 and not _CELL.search(key) else None


def _key(name: str) -> str:
    return name_key(" ".join(name.split()).strip(" *@~")) or name_key(name)
