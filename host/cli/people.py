"""The command that keeps who is who."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.backups import mirror
from host.cli.consoles import open_session
from host.cli.options import ArchiveDir, AsJson
from host.seasons.people import everyone, keep_face_by_file_name, names_played, person_called, rename_everywhere
from host.setups.looks import PICTURES, keep_face
from host.setups.themes import pictures_in
from matches.record.names import checked_name
from matches.season.people import People, Person
from matches.store.archive import Archive
from rules.events import Refusal


def player(
    name: Annotated[str | None, Argument(metavar="NAME", help="Their name, as in your matches.")] = None,
    aliases: Annotated[
        list[str] | None, Option("--alias", metavar="TEXT", help="A name that they use in chat.")
    ] = None,
    forgotten: Annotated[list[str] | None, Option("--forget", metavar="TEXT", help="A chat name to drop.")] = None,
    discord: Annotated[
        str | None, Option(metavar="USER_ID", help="Their Discord user id, for the bot; or off.")
    ] = None,
    avatar: Annotated[
        str | None,
        Option(metavar="FILE", help="Their picture, or off. With no NAME, a folder of pictures named after people."),
    ] = None,
    rename: Annotated[str | None, Option(metavar="NEW", help="Their new name, in all their matches.")] = None,
    match: Annotated[
        str | None, Option("--match", metavar="MATCH", help="The person of that name whom an imported match brought.")
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show the people of this archive, or keep the names that one of them goes by in chat, and their picture.

    Example: dmhost player Ana --alias ana_banana
    """
    changes = aliases or forgotten or discord is not None or rename is not None
    if name is None and (changes or (avatar is not None and not Path(avatar).is_dir())):
        raise BadParameter("give the person's name first")
    if match and rename is not None:
        raise BadParameter("to rename a player in one match: dmhost edit MATCH --rename OLD=NEW")
    with archives.open_archive(archive, whole=True) as opened:
        if match:
            archives.require_match(opened, match)
        people = People(opened.folder, opened.folder / match if match else None)
        played = names_played(opened)
        if name is None:
            if avatar is not None:
                _keep_faces(opened, people, Path(avatar), played)
            shown = everyone(people, played)
        else:
            old = person = person_called(name, people, played)
            for alias in aliases or ():
                person = person.with_alias(alias)
            for alias in forgotten or ():
                person = person.without_alias(alias)
            person = person if discord is None else person.with_discord(discord)
            if avatar is not None:
                face = "" if avatar.lower() == "off" else keep_face(opened.folder, Path(avatar))
                person = replace(person, avatar=face)
            if rename is not None:
                person, warnings = rename_everywhere(opened, people, old, person, checked_name(rename), open_session)
                screen.warn(*warnings)
            elif changes or avatar is not None:
                people.keep(person)
            shown = [person]
            if not match and (discord is not None or avatar is not None):
                _warn_of_namesakes(opened, person)
        if changes or avatar is not None:
            screen.warn(*mirror.update_all(opened))
    if as_json:
        screen.emit({"ok": True, "players": [_data(person, opened) for person in shown]})
    elif shown:
        rows = ([p.name, ", ".join(p.aliases), p.discord, "yes" if p.avatar else ""] for p in shown)
        screen.table(["Player", "In chat", "Discord id", "Picture"], rows)
    else:
        screen.say("Nobody is known yet. To add a person: dmhost player NAME --alias TEXT")


def _warn_of_namesakes(archive: Archive, person: Person) -> None:
    for row in archive.summaries(*archive.filter(in_play=True)):
        if People(archive.folder / row["id"]).find(person.name):
            screen.warn(f"{row['id']} came with its own {person.name}. To change them too, add: --match {row['id']}")


def _data(person: Person, archive: Archive) -> dict[str, object]:
    avatar = str(archive.folder / PICTURES / person.avatar) if person.avatar else None
    return asdict(person) | {"discord": person.discord or None, "avatar": avatar}


def _keep_faces(archive: Archive, people: People, folder: Path, played: dict[str, str]) -> None:
    """A file that cannot be used only brings a warning."""
    if not (pictures := pictures_in(folder)):
        raise Refusal("usage", f"{folder} holds no pictures.")
    for picture in pictures:
        try:
            keep_face_by_file_name(archive, people, picture, played)
        except Refusal as refusal:
            screen.warn(f"{picture.name} is left out. {refusal.message}")
