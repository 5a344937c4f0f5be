"""The entries of a record: one type for each kind. They are plain data, since that is what is hashed and stored.

A kind's `Fields` are what is decided about a line. Its `Entry` adds the number, the facts and the receipt. The same
types check the entries of a file.
"""

from typing import Any, Literal, NotRequired, TypeGuard

# Before Python 3.12, pydantic can check only this TypedDict.
from typing_extensions import TypedDict

SeatName = Literal["dmo", "ec"]
ViewName = Literal["public", "dmo", "ec", "spectator", "host"]
ActKind = Literal["move", "timeout", "enforce", "award", "forfeit", "winner", "command", "overrule", "limit"]
ACTS = ("move", "timeout", "enforce", "award", "forfeit", "winner", "command", "overrule", "limit")


class EventData(TypedDict):
    text: str
    rule: str
    to: NotRequired[ViewName]
    cells: NotRequired[list[str]]
    working: NotRequired[list[str]]
    reveals: NotRequired[str]
    aside: NotRequired[bool]


class ErrorData(TypedDict):
    kind: str
    message: str
    rule: str | None


class Delivered(TypedDict):
    """The sentences of an entry that had reached an audience. There are none for a picture or a refusal."""

    entry: int
    to: ViewName
    texts: list[str]


class Skipped(TypedDict):
    """An entry whose whole post to an audience was dropped from the outbox."""

    entry: int
    to: ViewName


class Scores(TypedDict):
    dmo: int | float
    ec: int | float


class Players(TypedDict):
    dmo: str
    ec: str


class Facts(TypedDict):
    waiting: list[SeatName]
    scores: Scores | None
    over: bool
    winner: SeatName | None
    cause: NotRequired[str]


class _Common(TypedDict, total=False):
    line: str
    delivered: list[Delivered]
    skipped: list[Skipped | int]
    """The posts that were skipped since the last entry. Format 2 has only the numbers of `say` entries."""


class _Completed(Facts):
    entry: int
    at: str
    host: str
    turn: NotRequired[str]
    events: NotRequired[list[EventData]]
    receipt: str


class _Details(TypedDict, total=False):
    season: str
    title: str
    episode: str
    date: str
    """By the host's own calendar, where `at` is in UTC."""


class NewFields(_Common, _Details):
    kind: Literal["new"]
    format: int
    game: str
    revision: int
    players: Players
    chat: NotRequired[str]
    rebuilt: NotRequired[bool]
    """Whether the match was hosted by hand, and this record made afterwards from its chat log."""
    seed: str
    key: str
    setup: dict[str, Any]
    given: NotRequired[list[str]]
    script: NotRequired[str]
    """The whole text of a game script. `revision` is then that of the scripts' language."""
    script_name: NotRequired[str]
    """Its file's name without the suffix, if that cannot be an id."""


class _Sent(TypedDict, total=False):
    took: int
    allowed: int
    """The seconds that cost nothing. An untimed move has it only if the host had changed its deadline."""
    message_id: str
    edited: bool
    """Whether the message had been edited before it was read."""


class ActFields(_Common, _Sent):
    """A move or a ruling, in the canonical form that a replay reads."""

    kind: ActKind
    seat: NotRequired[SeatName]
    move: NotRequired[str]
    reason: NotRequired[str]
    warning: NotRequired[bool]
    """Whether it is a time-out, an enforcement or a late move with no other consequence. Older records have none."""
    of: NotRequired[int]
    """The refusal that it enforces."""
    confirms: NotRequired[int]
    """The refusal whose proposal the host took."""


class RefusalFields(_Common, _Sent):
    kind: Literal["refusal"]
    seat: SeatName
    text: str
    error: ErrorData
    question: NotRequired[str]
    chatter: NotRequired[bool]
    proposal: NotRequired[str]
    unconfirmed: NotRequired[bool]
    """Whether it may be the other player's secret move, so that nothing of it is quoted to this one."""


class NoteFields(_Common):
    kind: Literal["note"]
    text: str


class SayFields(_Common):
    """The host's own words, to the room or to one player."""

    kind: Literal["say"]
    text: str
    seat: NotRequired[SeatName]


class UndoFields(_Common):
    kind: Literal["undo"]
    target: int
    reason: NotRequired[str]


class FixFields(_Common):
    kind: Literal["fix"]
    how: Literal["replace", "after", "drop", "setup"]
    target: NotRequired[int]
    act: NotRequired[ActFields]
    setup: NotRequired[dict[str, Any]]
    given: NotRequired[list[str]]
    script: NotRequired[str]
    """With a new setup: the mended text of the game's script."""
    reason: NotRequired[str]


class EditFields(_Common, _Details):
    kind: Literal["edit"]
    players: NotRequired[Players]
    void: NotRequired[bool]


class NewEntry(NewFields, _Completed): ...


class ActEntry(ActFields, _Completed): ...


class RefusalEntry(RefusalFields, _Completed): ...


class NoteEntry(NoteFields, _Completed): ...


class SayEntry(SayFields, _Completed): ...


class UndoEntry(UndoFields, _Completed): ...


class FixEntry(FixFields, _Completed): ...


class EditEntry(EditFields, _Completed): ...


Fields = NewFields | ActFields | RefusalFields | NoteFields | SayFields | UndoFields | FixFields | EditFields
Entry = NewEntry | ActEntry | RefusalEntry | NoteEntry | SayEntry | UndoEntry | FixEntry | EditEntry


def is_act(fields: Fields) -> TypeGuard[ActFields]:
    return fields["kind"] in ACTS


def is_line(fields: Fields) -> TypeGuard[ActFields | SayFields]:
    """Whether it takes a place in the order of play, from which a correction can remove it."""
    return fields["kind"] in (*ACTS, "say")


def is_correction(fields: Fields) -> TypeGuard[UndoFields | FixFields]:
    return fields["kind"] in ("undo", "fix")


def act_of(fields: Fields) -> ActFields | None:
    """The move or ruling that an entry gives, by itself or through a fix."""
    if fields["kind"] == "fix":
        return fields.get("act")
    return fields if is_act(fields) else None


def took_of(fields: Fields) -> int | None:
    """The seconds that were entered with the line, accepted or refused."""
    source = fields if fields["kind"] == "refusal" else act_of(fields)
    return source.get("took") if source else None


def allowed_of(fields: Fields) -> int | None:
    """The seconds that the line's sender was allowed, if the entry says."""
    source = fields if fields["kind"] == "refusal" else act_of(fields)
    return source.get("allowed") if source else None


def move_of(fields: Fields) -> str:
    return act.get("move", "") if (act := act_of(fields)) else ""
