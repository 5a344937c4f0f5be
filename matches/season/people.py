"""The people of an archive, the names that they go by in chat, and their pictures. None of this is part of a record."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from matches.files.json_files import read_json, write_json
from matches.record.entry_types import Entry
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
    def __init__(self, archive: Path, match: Path | None = None) -> None:
        """A match that came from another archive may have people of its own, who stand in for those of their names."""
        self._path, self._own_path = archive / PEOPLE, match and match / PEOPLE
        self._shared = _read(self._path)
        self._own = _read(self._own_path) if self._own_path else []

    @property
    def all(self) -> list[Person]:
        shared = (each for each in self._shared if not any(own.goes_by(each.name) for own in self._own))
        return [*self._own, *shared]

    def in_match(self, entries: Iterable[Entry]) -> list[Person]:
        """The players, and the members of the cast if the game has one."""
        if not (everyone := self.all):
            return []
        names: set[str] = set()
        for entry in entries:
            names |= {_loose_key(name) for name in _texts_in(entry.get("players"))}
            names |= {_loose_key(name) for cast in _casts_in(entry.get("setup")) for name in _texts_in(cast)}
        return [each for each in everyone if not names.isdisjoint(map(_loose_key, (each.name, *each.aliases)))]

    def find(self, name: str) -> Person | None:
        """The person who goes by that name. A person's own name beats another's alias."""
        everyone = self.all
        own = (person for person in everyone if name_key(person.name) == name_key(name))
        return next(own, None) or next((person for person in everyone if person.goes_by(name)), None)

    def named(self, name: str) -> Person:
        return self.find(name) or Person(name)

    def keep(self, person: Person, in_place_of: Person | None = None) -> None:
        """Save a person, or refuse if another has one of their names or their Discord id."""
        if self._own_path and any(own.goes_by((in_place_of or person).name) for own in self._own):
            self._own = with_person(self._own, person, in_place_of)
            write_json(self._own_path, saved(self._own))
        else:
            self._shared = with_person(self._shared, person, in_place_of)
            write_json(self._path, saved(self._shared))


def with_person(people: Iterable[Person], person: Person, in_place_of: Person | None = None) -> list[Person]:
    """The people with that one added or replaced. It is refused if another has one of their names or their id."""

    def is_replaced(other: Person) -> bool:
        # A bystander whom the host once named, and said no more of, may prove to be this person after all.
        is_bare_alias = other == Person(other.name) and person.goes_by(other.name)
        return is_bare_alias or name_key(other.name) == name_key((in_place_of or person).name)

    others = [other for other in people if not is_replaced(other)]
    for other in others:
        if shared := next((name for name in (person.name, *person.aliases) if other.goes_by(name)), None):
            raise Refusal("usage", f"“{shared}” is already {other.name}. See `dmhost player`.")
        if person.discord and other.discord == person.discord:
            raise Refusal("usage", f"That Discord user is already {other.name}.")
    return sorted([*others, person], key=lambda each: name_key(each.name))


def saved(people: Iterable[Person]) -> dict[str, Any]:
    """The people as their file holds them."""
    return {each.name: _saved(each) for each in people}


def _read(path: Path) -> list[Person]:
    try:
        return [_person(name, kept) for name, kept in read_json(path).items()]
    except (AttributeError, TypeError):
        raise Refusal("usage", f"{path} is damaged. Delete it, and give its names again.") from None


def _casts_in(setup: object) -> Iterator[object]:
    """A series holds its games' setups, so a cast may lie at any depth."""
    if isinstance(setup, dict):
        for key, value in setup.items():
            yield from [value] if key == "cast" else _casts_in(value)


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _loose_key(name: str) -> str:
    """The same for "Mary Kate" and `mary_kate`, as a face's name is."""
    return re.sub(r"[\s_'.-]", "", name_key(normalize("NFKC", name)))


def _person(name: str, kept: dict[str, Any]) -> Person:
    aliases = tuple(map(str, kept.get("aliases", ())))
    return Person(name, aliases, str(kept.get("discord", "")), str(kept.get("avatar", "")))


def _saved(person: Person) -> dict[str, Any]:
    return {key: value for key, value in asdict(person).items() if value and key != "name"}
