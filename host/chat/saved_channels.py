"""Reads channels that DiscordChatExporter saved as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from matches.inbox_state import Received
from matches.names import cleaned, name_key
from matches.people import Person
from matches.textfiles import decoded, read_text, why
from rules.events import Refusal
from rules.seats import SEATS, Pair, Seat
from rules.wording import listed

LARGEST = 256 * 1024 * 1024
START_LENGTH = 64 * 1024
SPOKEN = ("Default", "Reply")


def players_messages(paths: Iterable[Path], players: Pair[Person]) -> list[Received]:
    """What the two players wrote in all the channels, in the order of the messages' ids."""
    found: dict[int, Received] = {}
    seats: dict[tuple[str, ...], Seat | None] = {}
    for path in paths:
        try:
            for message in _messages(path):
                author = message["author"]
                who = (str(author["id"]), str(author["name"]), str(author.get("nickname") or ""))
                if who not in seats:
                    seats[who] = None if author.get("isBot") else _seat_of(who, players)
                if (seat := seats[who]) and message["type"] in SPOKEN:
                    found[int(message["id"])] = _received(message, seat)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
            raise _no_export(path, "it is cut short, or a message in it lacks its id, time, text or author") from None
    for seat in SEATS:
        ids = {who[0]: who[1] for who, whose in seats.items() if whose is seat}
        if len(ids) != 1:
            authors = list(dict.fromkeys(who[2] or who[1] for who in seats))[:12]
            fault = (
                f"Both {listed(ids.values())} could be"
                if ids
                else f"Nobody in the log, of {listed(authors) or 'none'}, is"
            )
            name = players[seat].name
            raise Refusal(
                "usage", f'{fault} {name}. Say who is, with: dmhost player "{name}" --alias TEXT, or --discord ID'
            )
    return sorted(found.values())


def _messages(path: Path) -> list[dict[str, Any]]:
    try:
        with path.open("rb") as file:
            start = decoded(file.read(START_LENGTH))
    except OSError as error:
        raise Refusal("usage", f"Cannot read {path}: {why(error)}.") from None
    if not (start.lstrip().startswith("{") and ('"channel"' in start or '"messages"' in start)):
        raise _no_export(path, "it does not begin as one")
    saved = json.loads(read_text(path, LARGEST))
    if not isinstance(saved.get("channel"), dict) or not isinstance(saved.get("messages"), list):
        raise _no_export(path, "it has no channel or no messages")
    return list(saved["messages"])


def _no_export(path: Path, fault: str) -> Refusal:
    return Refusal("usage", f"{path} is not a channel that DiscordChatExporter saved as JSON: {fault}.")


def _seat_of(who: tuple[str, ...], players: Pair[Person]) -> Seat | None:
    """An id is sure, while anyone can take a nickname."""
    user, *names = who
    by_id = [seat for seat in SEATS if user in (players[seat].discord, name_key(players[seat].name))]
    by_name = [
        seat for name in names for seat in SEATS if not players[seat].discord and name and players[seat].goes_by(name)
    ]
    return next(iter(by_id + by_name), None)


def _received(message: dict[str, Any], seat: Seat) -> Received:
    sent = datetime.fromisoformat(message["timestamp"])
    sent = sent if sent.tzinfo else sent.replace(tzinfo=UTC)
    edited = bool(message.get("timestampEdited"))
    # A saved channel does not say who could see it, so no secret counts as sent to the room.
    return Received(int(message["id"]), seat, seat.view, 0, cleaned(message["content"]), sent.timestamp(), edited)
