"""Checking the keys and values of an entry from a file. Anyone can sign a chain, so a receipt proves neither."""

from __future__ import annotations

import re
from functools import cache
from typing import Annotated, Any

from pydantic import ConfigDict, Discriminator, TypeAdapter, ValidationError

from matches.record.entries import canonical_json
from matches.record.entry_types import Entry, act_of, is_act, is_correction
from matches.record.names import is_storable
from rules.seats import Pair

LARGEST_COUNT = 10**9
LARGEST_SCORE = 10**15
_HEX = re.compile("[0-9a-f]{64}")
_GAME_ID = re.compile("[a-z0-9][a-z0-9_-]{0,63}")
_NEVER_WRITTEN = "it holds a value that dmhost never writes"


@cache
def _schema() -> TypeAdapter[Entry]:
    return TypeAdapter(Annotated[Entry, Discriminator("kind")], config=ConfigDict(strict=True, extra="forbid"))


def shape_fault(given: Any, number: int) -> str | None:
    """Why this cannot be the entry with that number, or None if it can."""
    try:
        entry = _schema().validate_python(given)
        canonical_json(given).encode()
        if (entry["kind"] == "new" or entry["kind"] == "edit") and "players" in entry:
            names = Pair(**entry["players"])
            if not all(map(is_storable, names)) or names.dmo.casefold() == names.ec.casefold():
                return "a player's name is not one that dmhost would keep"
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"][1:]))[:60]
        return f"its {where} is missing or not as dmhost writes it" if where else "it is not an entry"
    except (ValueError, TypeError):
        return _NEVER_WRITTEN
    if (entry["kind"] == "new") != (number == 0):
        return "it is of a kind that cannot stand there"
    if missing := [key for key in _required_keys(entry) if key not in entry]:
        return f"its {missing[0]} is missing"
    earlier = [part["entry"] for part in entry.get("delivered", ())]
    if (act := act_of(entry)) and "confirms" in act:
        earlier.append(act["confirms"])
    if is_correction(entry) and "target" in entry:
        earlier.append(entry["target"])
    if not all(0 <= other < number for other in earlier):
        return "it corrects something that is not there"
    return None if _is_in_range(entry) else _NEVER_WRITTEN


def _required_keys(entry: Entry) -> list[str]:
    """The keys that its type leaves optional, but that this entry must have."""
    if entry["kind"] == "fix":
        return ["turn", "setup" if entry["how"] == "setup" else "target"]
    if is_act(entry):
        return ["turn", "move" if entry["kind"] in ("command", "overrule", "limit") else "seat"]
    return [] if entry["kind"] == "new" else ["turn"]


def _is_in_range(entry: Entry) -> bool:
    act, scores = act_of(entry), entry["scores"]
    counts = [act.get("took", 0), act.get("allowed", 0), act.get("of", 0)] if act else []
    if entry["kind"] == "refusal":
        counts += [entry.get("took", 0), entry.get("allowed", 0)]
    if entry["kind"] == "new":
        counts += [entry["format"], entry["revision"]]
        if not (_HEX.fullmatch(entry["key"]) and _GAME_ID.fullmatch(entry["game"])):
            return False
    is_scored = not scores or max(abs(scores["dmo"]), abs(scores["ec"])) < LARGEST_SCORE
    return is_scored and all(0 <= count < LARGEST_COUNT for count in counts)
