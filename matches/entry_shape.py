"""What an entry from a file must look like. Anyone can sign a chain, so a receipt does not vouch for its shape."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from matches.entries import ACTS, canonical_json
from matches.names import checked_names
from rules.events import Refusal
from rules.seats import Pair

_Seat = Literal["dmo", "ec"]
_Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Count = Annotated[int, Field(ge=0, lt=10**9)]
_Score = Annotated[int, Field(gt=-(10**15), lt=10**15)]

_NEEDS = {
    "new": ("format", "game", "revision", "players", "seed", "key", "setup"),
    "refusal": ("seat", "text", "error"),
    "note": ("text",),
    "undo": ("target",),
    "fix": ("how",),
    "edit": (),
    **dict.fromkeys(ACTS, ("seat",)),
    "command": ("move",),
}


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Event(_Strict):
    text: str
    rule: str
    to: Literal["public", "dmo", "ec", "spectator", "host"] = "public"
    cells: list[str] = []
    working: list[str] = []
    reveals: str = ""


class _Error(_Strict):
    kind: str
    message: str
    rule: str | None


class _Scores(_Strict):
    dmo: _Score
    ec: _Score


class _Delivered(_Strict):
    entry: _Count
    to: Literal["public", "dmo", "ec"]
    texts: list[str]


class _Act(_Strict):
    kind: str
    seat: _Seat = "dmo"
    move: str = ""
    took: _Count = 0
    reason: str = ""
    of: _Count = 0


class _Entry(_Act):
    entry: _Count
    at: str
    host: str
    waiting: list[_Seat]
    scores: _Scores | None
    over: bool
    winner: _Seat | None
    receipt: _Hex
    cause: str = ""
    line: str = ""
    text: str = ""
    question: str = ""
    turn: str = ""
    events: list[_Event] = []
    error: _Error = _Error(kind="", message="", rule=None)
    target: _Count = 0
    delivered: list[_Delivered] = []
    chatter: bool = False
    how: Literal["replace", "after", "drop", "setup"] = "replace"
    act: _Act = _Act(kind="move")
    format: _Count = 1
    game: Annotated[str, Field(pattern="^[a-z0-9][a-z0-9_-]{0,63}$")] = "none"
    revision: _Count = 1
    seed: str = ""
    key: _Hex = "0" * 64
    setup: dict[str, JsonValue] = {}
    given: list[str] = []
    players: dict[_Seat, str] = {}
    season: str = ""
    title: str = ""
    void: bool = False
    chat: str = ""


def shape_fault(entry: Any, number: int) -> str | None:
    try:
        _Entry.model_validate(entry)
        canonical_json(entry).encode()
        if "players" in entry:
            names = Pair(entry["players"].get("dmo", ""), entry["players"].get("ec", ""))
            if checked_names(names) != names:
                return "a player's name is not one that dmhost would keep"
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))[:60]
        return f"its {where} is missing or not as dmhost writes it" if where else "it is not an entry"
    except (ValueError, Refusal):
        return "it holds a value that dmhost never writes"
    if entry["kind"] not in _NEEDS or (entry["kind"] == "new") != (number == 0):
        return "it is of a kind that cannot stand there"
    needs = _NEEDS[entry["kind"]]
    if number:
        needs += ("turn",)
    if entry["kind"] == "fix":
        needs += ("setup",) if entry.get("how") == "setup" else ("target",)
    if missing := [key for key in needs if key not in entry]:
        return f"its {missing[0]} is missing"
    earlier = [entry.get("target", -1), *(part["entry"] for part in entry.get("delivered", ()))]
    if max(earlier) >= number or entry.get("act", {"kind": "move"})["kind"] not in ACTS:
        return "it corrects something that is not there"
    return None
