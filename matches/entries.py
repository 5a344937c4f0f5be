"""The entries of a record, as the plain data that is hashed and stored."""

from __future__ import annotations

import hmac
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from rules.events import Event
from rules.seats import Pair, Seat, View

if TYPE_CHECKING:
    from rules.game import AnyGame

Entry = dict[str, Any]

FORMAT = 2
RECEIPT_DIGITS = 20
ACTS = ("move", "timeout", "enforce", "award", "forfeit", "winner", "command")
FACTS = ("waiting", "scores", "over", "winner")
_HEADER = """\
# A dmhost match record. It holds the match's secrets, so share it only when all is settled.
# Check it with: dmhost verify record.yaml
# ‹dmo› and ‹ec› stand for the players, who are named in entry 0.
match: "{id}"
entries:
"""


def header(match_id: str) -> str:
    """What stands before the entries in a record file. It is not hashed."""
    return _HEADER.format(id=match_id)


def canonical_json(entry: Mapping[str, Any]) -> str:
    unsigned = {key: value for key, value in entry.items() if key != "receipt"}
    return json.dumps(unsigned, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def receipt_for(key: str, previous: str, entry: Entry) -> str:
    return hmac.digest(bytes.fromhex(key), (previous + canonical_json(entry)).encode(), "sha256").hex()


def shown_receipt(entry: Entry) -> str:
    return str(entry["receipt"][:RECEIPT_DIGITS])


def first_fork(ours: Iterable[Entry], theirs: Iterable[Entry]) -> int | None:
    """The first entry in which two copies of a match differ, unless one only goes further."""
    pairs = zip(ours, theirs, strict=False)
    return next((own["entry"] for own, other in pairs if own["receipt"] != other["receipt"]), None)


def facts(game: AnyGame) -> Entry:
    scores, outcome = game.scores(View.HOST), game.outcome
    winner = outcome.winner.value if outcome and outcome.winner else None
    return {
        "waiting": [seat.value for seat in game.waiting()],
        "scores": {"dmo": scores.dmo, "ec": scores.ec} if scores else None,
        "over": winner is not None,
        "winner": winner,
    } | ({"cause": outcome.cause} if outcome else {})


def event_data(event: Event) -> Entry:
    optional = {
        "to": "" if event.to is View.PUBLIC else event.to.value,
        "cells": [str(cell) for cell in event.cells],
        "working": list(event.working),
        "reveals": event.reveals,
    }
    return {"text": event.text, "rule": event.rule} | present(optional)


def events_of(entry: Entry) -> list[Event]:
    """The entry's events, as they were worded when it was made."""
    return [Event(**{**data, "to": View(data.get("to", "public"))}) for data in entry.get("events", ())]


def present(fields: Mapping[str, Any]) -> Entry:
    """Without the empty fields, which would only clutter the record."""
    return {key: value for key, value in fields.items() if value not in (None, "", [])}


@dataclass(frozen=True)
class Details:
    """What `edit` can change."""

    names: Pair[str]
    season: str = ""
    title: str = ""
    void: bool = False

    @staticmethod
    def of(entries: Iterable[Entry]) -> Details:
        details = Details(Pair("", ""))
        for entry in entries:
            details = details.after(entry)
        return details

    def after(self, entry: Entry) -> Details:
        if entry["kind"] not in ("new", "edit"):
            return self
        names = Pair.of(lambda seat: entry.get("players", {}).get(seat.value, self.names[seat]))
        return replace(self, names=names, **{key: entry[key] for key in ("season", "title", "void") if key in entry})

    def name(self, seat: str | None) -> str | None:
        return self.names[Seat(seat)] if seat else None
