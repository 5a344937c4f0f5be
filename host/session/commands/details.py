"""Changes to a match's details: its season, episode, title, date, names, and whether it counts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import cast

from matches.record.entries import Details, players_data
from matches.record.entry_types import EditFields
from matches.record.names import checked_detail, checked_names
from matches.record.players import no_such_player, seat_named
from matches.season.dates import checked_date
from matches.season.episodes import episode_title
from rules.events import Refusal
from rules.seats import Pair, Seat


def edit_fields(details: Details, texts: Mapping[str, str], renames: Iterable[str], void: bool | None) -> EditFields:
    checked = {key: checked_date(text) if key == "date" else checked_detail(key, text) for key, text in texts.items()}
    fields = cast(EditFields, {"kind": "edit", **checked})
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
        details.episode and episode_title(details.episode),
        details.title,
        details.date,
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
