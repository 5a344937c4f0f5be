"""What a backup holds, and under which names. A mirror holds the same, a match at a time.

    backup.json             Manifest
    ID/record.yaml          a match's record
    ID/state.json           MatchState
    ID/public/007.png       its pictures, named as in the archive
    _themes/, _pictures/    themes and faces, named as in the archive
    _games/, _setups/       the host's own games, and their saved setups

A later release must still read these, so a field is only ever added, with a default.
"""

from __future__ import annotations

import re
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer

from host.clock.deadlines import Deadlines
from host.session.lines.inbox_storage import MessageFate, Received
from matches.season.people import Person
from matches.views.outbox_item import OutboxItem
from rules.seats import View

FORMAT = 1
STATE = "state.json"
GAMES = "_games"
MOST_PEOPLE = 1000

BOARD = re.compile(r"(public|private/(?:dmo|ec|spectator))/([0-9]{3,7})\.png")
POSTED_PICTURE = re.compile(rf"{BOARD.pattern}|(?:posts|explain/[a-z]+)/[\w -]{{0,200}}-[\w-]{{1,20}}\.png")
OWN_PICTURE = re.compile(r"pictures/(?P<digest>[0-9a-f]{64})(?:\.[\w ()-]{0,4}[\w)])?")
FACE = re.compile(r"_pictures/face-(?P<digest>[0-9a-f]{16})\.png")
THEME_FILE = re.compile(r"_themes/(?P<digest>[0-9a-f]{16})\.(?:json|png|font)")
SAVED_SETUP = re.compile(r"_setups/[0-9a-f]{16}\.json")

Id = Annotated[int, Field(ge=0, lt=2**63)]
Count = Annotated[int, Field(ge=0, le=10**6)]
CarriedDeadlines = Annotated[Deadlines, PlainSerializer(Deadlines.plain)]


def is_named_after_contents(name: str) -> re.Match[str] | None:
    return OWN_PICTURE.fullmatch(name) or FACE.fullmatch(name) or THEME_FILE.fullmatch(name)


def fits_its_name(name: str, content: bytes) -> bool:
    """A file that is named after its contents must still have them. Any other fits."""
    found = is_named_after_contents(name)
    return not found or sha256(content).hexdigest().startswith(found["digest"])


class _Carried(BaseModel):
    # Most commands never read a backup, so they should not pay for building these.
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


class CarriedItem(_Carried):
    item: Annotated[OutboxItem, PlainSerializer(OutboxItem._asdict)]
    """Its id is the one that it had where it was made, so that it has the same nonce everywhere."""
    is_listed: bool
    """Whether the outbox still gives it a number."""
    may_have_arrived: bool = False
    host_was_told_to_look: bool = False


class CarriedMessage(_Carried):
    message: Annotated[Received, PlainSerializer(Received._asdict)]
    fate: MessageFate
    change: str = ""


class CarriedClock(_Carried):
    deadlines: CarriedDeadlines
    earlier: list[tuple[Count, CarriedDeadlines]] = []
    changed_at: float = 0
    is_by_the_chats_clock: bool = False


class Progress(_Carried):
    """All that the database keeps of a match beside its record, except what holds for one computer alone."""

    entry: int
    """The record's last entry when this was written."""
    receipt: str
    outbox: list[CarriedItem] = []
    """Every item, whatever became of it: this is what each viewer was told."""
    inbox: list[CarriedMessage] = []
    clock: CarriedClock | None = None
    unrecorded_skips: list[tuple[Count, View]] = []
    unrecorded_refusals: list[tuple[Count, View]] = []
    has_spectators: bool = False
    pictures_made: dict[str, Count] = {}
    last_board: str = ""
    """The picture that the stream shows."""
    script_pictures: dict[str, Annotated[str, Field(pattern="^[0-9a-f]{64}$")]] = {}
    """The hash of each picture that a game script can post, by its file's name."""
    read_up_to: dict[str, Id] = {}
    posted_up_to: dict[str, Id] = {}


class MatchState(_Carried):
    format: int = FORMAT
    progress: Progress
    chat: str
    theme: str
    seasons_theme: str
    people: list[Person] = Field([], max_length=MOST_PEOPLE)
    channels: dict[View, Id] = {}
    webhooks_left_out: list[View] = []
    pictures: dict[str, int] = {}
    """The size of each file in the match's folder."""
    shared_files: list[str] = []


class WholeArchive(_Carried):
    """What only a backup of the whole archive has."""

    chat: str
    posts: Literal["one", "both"] = "one"
    themes: dict[str, str]
    people: list[Person] = Field(max_length=MOST_PEOPLE)
    shared_files: list[str]


class Manifest(_Carried):
    format: int = FORMAT
    matches: list[str]
    archive: WholeArchive | None = None
