"""The people of an archive: who they are, their faces, and a new name in all their matches."""

from dataclasses import replace
from pathlib import Path

from host.seasons.results import OpenSession
from host.setups.looks import keep_face
from matches.record.entries import players_data
from matches.record.entry_types import EditFields
from matches.record.names import checked_name, checked_names, name_key
from matches.replay.timeline import Timeline
from matches.season.people import People, Person
from matches.store.archive import Archive
from render.theme.look import art_key
from rules.seats import Pair, named


def names_played(archive: Archive) -> dict[str, str]:
    """The name of everyone who has had a match, as it was last spelled, by its `name_key`."""
    return {name_key(row[seat]): row[seat] for row in archive.summaries()[::-1] for seat in ("dmo", "ec")}


def everyone(people: People, played: dict[str, str]) -> list[Person]:
    found = [*people.all, *(Person(name) for name in played.values() if not people.find(name))]
    return sorted(found, key=lambda person: name_key(person.name))


def person_called(name: str, people: People, played: dict[str, str]) -> Person:
    """A new person, if nobody goes by that name."""
    return people.find(name) or Person(played.get(name_key(name)) or checked_name(name))


def keep_face_by_file_name(archive: Archive, people: People, picture: Path, played: dict[str, str]) -> None:
    """Give the picture to the person whom it is named after."""
    saved = [name for person in people.all for name in (*person.aliases, person.name)]
    known = {art_key(name): name for name in (*played.values(), *saved)}
    name = known.get(art_key(picture.stem)) or checked_name(picture.stem.replace("_", " ").strip())
    people.keep(replace(people.named(name), avatar=keep_face(archive.folder, picture)))


def rename_everywhere(
    archive: Archive, people: People, old: Person, person: Person, new: str, open_session: OpenSession
) -> tuple[Person, list[str]]:
    """Rename a person in all their matches. The old name stays as an alias, so that it still finds them.

    `person` is `old` with any other changes. It returns them under the new name, and warnings.
    """

    def renamed(names: Pair[str]) -> Pair[str]:
        return checked_names(Pair(*(new if old.goes_by(name) else name for name in names)))

    def edit(timeline: Timeline) -> EditFields:
        """The edit, made from the names as they are once a co-host's entries have been read."""
        return {"kind": "edit", "players": players_data(renamed(timeline.details.names))}

    players = {row["id"]: Pair(row["dmo"], row["ec"]) for row in archive.summaries()}
    # Every match is checked before any is changed.
    to_change = [key for key, names in players.items() if any(map(old.goes_by, names)) and renamed(names) != names]
    others = tuple(alias for alias in person.aliases if name_key(alias) != name_key(new))
    person = replace(person, name=new, aliases=others).with_alias(old.name)
    people.keep(person, old)
    warnings = []
    for match_id in to_change:
        session = open_session(archive, match_id)
        warnings += [named(warning, session.timeline.details.names) for warning in session.amend(edit).warnings]
    return person, warnings
