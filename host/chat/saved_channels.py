"""Reads channels that DiscordChatExporter saved as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from host.chat import unusual
from host.chat.time_window import Window
from host.session.lines.inbox_storage import Received
from matches.files.text_files import decoded_utf8, os_error_text, read_utf8
from matches.record.names import cleaned, name_key
from matches.season.people import Person
from rules.events import Refusal
from rules.seats import SEATS, Pair, Seat
from rules.wording import listed

LARGEST = 256 * 1024 * 1024
START_LENGTH = 64 * 1024
SPOKEN = ("Default", "Reply")
MOST_AUTHORS_LISTED = 12

Saved = dict[str, Any]
"""A message as the exporter wrote it."""


class Author(NamedTuple):
    id: str
    name: str
    nickname: str


class SavedLog(NamedTuple):
    messages: list[Received]
    """What the two players wrote in all the channels, in the order of the messages' ids."""
    times: Mapping[int, datetime]
    """When each was sent, by its id, on the log's own clock."""


def read_log(paths: Iterable[Path], players: Pair[Person], window: Window) -> SavedLog:
    channels = {path: _spoken_in(path, window) for path in paths}
    if window.is_given and not any(channels.values()):
        raise Refusal("usage", "The log has no message in that time. Check --after and --before.")
    authors: dict[Author, None] = {}
    roles: set[str] = set()
    for path, saved in channels.items():
        with _faults_explained(path):
            authors |= dict.fromkeys(map(_author_of, saved))
            roles |= {str(role["name"]) for message in saved for role in message["author"].get("roles") or ()}
    seats = {author: _seat_of(author, players) for author in authors}
    ids = Pair.of(lambda seat: _only_id(players[seat], [author for author in seats if seats[author] is seat], seats))
    found: dict[int, Received] = {}
    times: dict[int, datetime] = {}
    for path, saved in channels.items():
        with _faults_explained(path):
            for message in saved:
                if seat := seats[_author_of(message)]:
                    received = _received(message, seat, ids[seat.other], roles)
                    found[received.id], times[received.id] = received, _time_of(message)
    return SavedLog(sorted(found.values()), times)


def _spoken_in(path: Path, window: Window) -> list[Saved]:
    """What people, and no bots, wrote in this channel in that time."""
    with _faults_explained(path):
        spoken = [each for each in _messages(path) if each["type"] in SPOKEN and not each["author"].get("isBot")]
        if window.is_given:
            spoken = [message for message in spoken if window.holds(int(message["id"]), _time_of(message))]
        if not any(message["content"] for message in spoken) and any(map(_is_blank, spoken)):
            raise Refusal(
                "usage",
                f"No message in {path} has any text. It was probably saved through a bot that may not read messages: "
                "switch on its Message Content Intent in Discord's developer portal, and save the channel again.",
            )
    return spoken


def _messages(path: Path) -> list[Saved]:
    try:
        with path.open("rb") as file:
            start = decoded_utf8(file.read(START_LENGTH))
    except OSError as error:
        raise Refusal("usage", f"Cannot read {path}: {os_error_text(error)}.") from None
    if not (start.lstrip().startswith("{") and ('"channel"' in start or '"messages"' in start)):
        raise _no_export(path, "it does not begin as one")
    saved = json.loads(read_utf8(path, LARGEST))
    if not isinstance(saved.get("channel"), dict) or not isinstance(saved.get("messages"), list):
        raise _no_export(path, "it has no channel or no messages")
    return list(saved["messages"])


@contextmanager
def _faults_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise _no_export(path, "it is cut short, or a message in it lacks its id, time, text or author") from None


def _no_export(path: Path, fault: str) -> Refusal:
    return Refusal("usage", f"{path} is not a channel that DiscordChatExporter saved as JSON: {fault}.")


def _author_of(message: Saved) -> Author:
    author = message["author"]
    return Author(str(author["id"]), str(author["name"]), str(author.get("nickname") or ""))


def _seat_of(author: Author, players: Pair[Person]) -> Seat | None:
    """Which player this is. Anyone can take a nickname, so a player with a known id is found by that alone."""
    by_id = [seat for seat in SEATS if author.id in (players[seat].discord, name_key(players[seat].name))]
    names = filter(None, (author.name, author.nickname))
    by_name = [seat for name in names for seat in SEATS if not players[seat].discord and players[seat].goes_by(name)]
    return next(iter(by_id + by_name), None)


def _only_id(player: Person, candidates: Sequence[Author], everyone: Iterable[Author]) -> str:
    """The player's user id, unless nobody or several people in the log could be them."""
    names = {author.id: author.name for author in candidates}
    if len(names) == 1:
        return candidates[0].id
    if names:
        fault = f"Both {listed(names.values())} could be"
    else:
        authors = list(dict.fromkeys(author.nickname or author.name for author in everyone))
        fault = f"Nobody in the log, of {listed(authors[:MOST_AUTHORS_LISTED]) or 'none'}, is"
    how = f'dmhost player "{player.name}" --alias TEXT, or --discord ID'
    raise Refusal("usage", f"{fault} {player.name}. Say who is, with: {how}")


def _received(message: Saved, seat: Seat, opponent_id: str, roles: Iterable[str]) -> Received:
    forwarded = message.get("forwardedMessage") or {}
    text = cleaned(_with_mentions_marked(message["content"] or forwarded.get("content") or "", message, roles))
    attachments = [*(message.get("attachments") or ()), *(forwarded.get("attachments") or ())]
    files = [str(attachment.get("fileName") or "with no name") for attachment in attachments]
    what = unusual.described(text, opponent_id, _is_forward(message), files, bool(message.get("stickers")))
    edited = bool(message.get("timestampEdited"))
    # A saved channel does not say who could see it, so no secret counts as sent to the room.
    return Received(int(message["id"]), seat, seat.view, 0, text, _time_of(message).timestamp(), edited, what)


def _with_mentions_marked(text: str, message: Saved, roles: Iterable[str]) -> str:
    """Turn each `@Display Name` back into `<@id>`, so that no word of a name is read as a move."""
    if "@" not in text:
        return text
    # A role is not among a message's mentions, so it is known only from those who hold it.
    marks = {role: "<@&role>" for role in roles if re.search(rf"@{re.escape(role)}(?!\w)", text)}
    for person in message.get("mentions") or ():
        marks[str(person.get("nickname") or person["name"])] = f"<@{person['id']}>"
    longest_first = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    return re.sub(f"(?<!<)@({longest_first})", lambda found: marks[found[1]], text) if marks else text


def _is_forward(message: Saved) -> bool:
    """Older exporters do not name a forward: it is an empty message that refers to another, and is no reply."""
    reference = message.get("reference")
    if message.get("forwardedMessage") or (reference and reference.get("type") == "Forward"):
        return True
    return bool(reference) and message["type"] == "Default" and not message["content"]


def _is_blank(message: Saved) -> bool:
    """Whether nothing in a message explains why it has no text."""
    return not (_is_forward(message) or any(message.get(key) for key in ("attachments", "stickers", "embeds")))


def _time_of(message: Saved) -> datetime:
    sent = datetime.fromisoformat(message["timestamp"])
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
