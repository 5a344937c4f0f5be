"""The people of an archive, the names that they go by in chat, and their pictures. None of this is part of a record."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from matches.files.json_files import read_json, write_json
from matches.record.names import name_key, one_line
from matches.store.archive import PEOPLE
from rules.events import Refusal

LONGEST_ALIAS = 80


@dataclass(frozen=True)
class Person:
    name: str
    aliases: tuple[str, ...] = ()
    discord: str = ""
    """Their Discord user id."""
    avatar: str = ""
    """The file of their picture's small copy."""

    def goes_by(self, name: str) -> bool:
        return name_key(name) in map(name_key, (self.name, *self.aliases))

    def with_alias(self, alias: str) -> Person:
        alias = one_line(alias).removeprefix("@")
        if not 1 <= len(alias) <= LONGEST_ALIAS:
            raise Refusal("usage", f"A chat name has 1 to {LONGEST_ALIAS} characters.")
        return self if self.goes_by(alias) else replace(self, aliases=(*self.aliases, alias))

    def without_alias(self, alias: str) -> Person:
        kept = tuple(each for each in self.aliases if name_key(each) != name_key(one_line(alias).removeprefix("@")))
        if kept == self.aliases:
            raise Refusal("usage", f"“{alias[:LONGEST_ALIAS]}” is not one of {self.name}'s chat names.")
        return replace(self, aliases=kept)

    def with_discord(self, given: str) -> Person:
        found = re.fullmatch(r"(?:<@!?)?([0-9]{1,20})>?|off", given.strip(), re.IGNORECASE)
        if not found:
            how = "In Discord, switch on Settings, Advanced, Developer Mode; then right-click the person, Copy User ID"
            raise Refusal("usage", f"A Discord user id is a long number. {how}.")
        return replace(self, discord=found[1] or "")


class People:
    def __init__(self, archive: Path) -> None:
        self._path = archive / PEOPLE
        try:
            self.all = [_person(name, saved) for name, saved in read_json(self._path).items()]
        except (AttributeError, TypeError):
            raise Refusal("usage", f"{self._path} is damaged. Delete it, and give its names again.") from None

    def find(self, name: str) -> Person | None:
        """The person who goes by that name. A person's own name beats another's alias."""
        own = (person for person in self.all if name_key(person.name) == name_key(name))
        return next(own, None) or next((person for person in self.all if person.goes_by(name)), None)

    def named(self, name: str) -> Person:
        return self.find(name) or Person(name)

    def keep(self, person: Person, in_place_of: Person | None = None) -> None:
        """Save a person, or refuse if another has one of their names or their Discord id."""

        def is_replaced(other: Person) -> bool:
            # A bystander whom the host once named, and said no more of, may prove to be this person after all.
            is_bare_alias = other == Person(other.name) and person.goes_by(other.name)
            return is_bare_alias or name_key(other.name) == name_key((in_place_of or person).name)

        others = [other for other in self.all if not is_replaced(other)]
        for other in others:
            if shared := next((name for name in (person.name, *person.aliases) if other.goes_by(name)), None):
                raise Refusal("usage", f"“{shared}” is already {other.name}. See `dmhost player`.")
            if person.discord and other.discord == person.discord:
                raise Refusal("usage", f"That Discord user is already {other.name}.")
        self.all = sorted([*others, person], key=lambda each: name_key(each.name))
        write_json(self._path, {each.name: _saved(each) for each in self.all})


def _person(name: str, saved: dict[str, Any]) -> Person:
    aliases = tuple(map(str, saved.get("aliases", ())))
    return Person(name, aliases, str(saved.get("discord", "")), str(saved.get("avatar", "")))


def _saved(person: Person) -> dict[str, Any]:
    return {key: value for key, value in asdict(person).items() if value and key != "name"}
