"""How a script is named wherever a game's id is wanted."""

from __future__ import annotations

import re
from typing import Any, Self

SUFFIX = ".game"
BY_HAND = "/by-hand"
LONGEST_TITLE = 80
_FIRST_LINE_OF_OPENING_TEXT = re.compile(r"""(?:\s|#[^\n]*+)*+[rRuU]?("{3}|'{3}|["'])[\s#]*+(.*?)(?:\1|\n|\\n)""")


def title_in(text: str) -> str:
    """A script's title. It needs no parser, so a list of matches can give it."""
    found = _FIRST_LINE_OF_OPENING_TEXT.match(text)
    return " ".join(found[2].split())[:LONGEST_TITLE] if found else ""


class ScriptId(str):
    """A game's id that brings its script along, since no list of games could hold a file's or a record's own."""

    name: str
    """The file's name without its suffix, which may have characters that an id cannot."""
    text: str
    is_path = False
    """Whether the host named it by its file, and so cannot have meant a match with that id."""

    def __new__(cls, name: str, text: str) -> Self:
        plain = re.sub("[^a-z0-9_]+", "-", name.lower()).strip("-_")[:56] or "script"
        made = super().__new__(cls, f"{plain}-game" if plain in ("common", "reported") else plain)
        made.name, made.text = name, text
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return ScriptId, (self.name, self.text)


def as_typed(game_id: str) -> str:
    """What to write in a command to name this game."""
    if not (isinstance(game_id, ScriptId) and game_id.is_path):
        return game_id
    return f'"{game_id.name}{SUFFIX}"' if " " in game_id.name else game_id.name + SUFFIX
