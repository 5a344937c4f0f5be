"""Changes to a match's details: its season, title, names, and whether it counts."""

from __future__ import annotations

from collections.abc import Iterable

from matches.entries import Details, players_data
from matches.entry_types import EditFields
from matches.names import checked_detail, checked_names
from matches.players import no_such_player, seat_named
from rules.events import Refusal
from rules.seats import Pair, Seat


def edit_fields(
    details: Details, season: str | None, title: str | None, renames: Iterable[str], void: bool | None
) -> EditFields:
    fields: EditFields = {"kind": "edit"}
    if season is not None:
        fields["season"] = checked_detail("season", season)
    if title is not None:
        fields["title"] = checked_detail("title", title)
    if void is not None:
        fields["void"] = void
    names = details.names
    for rename in renames:
        names = names.set(*_renamed(rename, details.names))
    if (names := checked_names(names)) != details.names:
        fields["players"] = players_data(names)
    return fields


def details_line(details: Details) -> str:
    facts = [
        f"{details.names.dmo} against {details.names.ec}",
        details.season,
        details.title,
        "void" if details.void else "",
    ]
    return " · ".join(filter(None, facts))


def _renamed(rename: str, names: Pair[str]) -> tuple[Seat, str]:
    """A name may itself hold an equals sign."""
    splits = [at for at, letter in enumerate(rename) if letter == "="]
    if not splits:
        raise Refusal("usage", "Write --rename OLD=NEW.")
    for at in reversed(splits):
        if seat := seat_named(rename[:at], names):
            return seat, rename[at + 1 :]
    raise no_such_player(rename[: splits[0]], names)
