"""Changes to a match's details: its season, title, names, and whether it counts."""

from __future__ import annotations

from collections.abc import Iterable

from host.lines import no_such_player, seat_named
from matches.entries import Details, Entry
from matches.names import checked_detail, checked_names
from rules.events import Refusal
from rules.seats import Pair, Seat


def edit_fields(
    details: Details, season: str | None, title: str | None, renames: Iterable[str], void: bool | None
) -> Entry:
    texts = {key: checked_detail(key, text) for key, text in (("season", season), ("title", title)) if text is not None}
    fields: Entry = {"kind": "edit", **texts} | ({} if void is None else {"void": void})
    names = details.names
    for rename in renames:
        names = names.set(*_renamed(rename, details.names))
    names = checked_names(names)
    return fields | ({"players": {"dmo": names.dmo, "ec": names.ec}} if names != details.names else {})


def described(details: Details) -> str:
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
